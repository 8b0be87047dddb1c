// The script of the threads that decide a long queue's cases.
import { caseProgram } from "../evidence/case/index.ts";
import { nodeHasher } from "../node/hasher.ts";
import { serveTasks } from "../node/threads.ts";
import { evidenceIn } from "../verify/open/release.ts";

serveTasks(caseProgram(evidenceIn, nodeHasher));
