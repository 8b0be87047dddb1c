#!/usr/bin/env node
import { runCommandLine } from "./commands.ts";

// A reader such as `head` may close the pipe early. The exit status still tells the result.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = 2;
});

process.exitCode = await runCommandLine(process.argv.slice(2));
