import { workerData } from "node:worker_threads";
import { serveHashing } from "../crypto/helper-thread.ts";

serveHashing(workerData);
