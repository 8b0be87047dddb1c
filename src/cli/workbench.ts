import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { InputError, messageOf } from "../base/input-error.ts";
import { parseCommandLine } from "./usage.ts";

const PAGE: string = fileURLToPath(new URL(/* @vite-ignore */ "index.html", import.meta.url));
const USUAL_PORT = 4173;

/** Opens the page in the default browser or, where there is no desktop, serves it. */
export async function openWorkbench(): Promise<number> {
  process.stdout.write(`The workbench is this one file: ${PAGE}\n`);
  if (!(await openInBrowser())) await serve(USUAL_PORT).catch(() => serve(0));
  return 0;
}

export async function serveCommand(args: string[]): Promise<number> {
  const { port = String(USUAL_PORT) } = parseCommandLine(args, { port: { type: "string" } }).values;
  await serve(Number(port)).catch((error: unknown) => {
    throw new InputError(`Cannot listen on port ${port}: ${messageOf(error)}`);
  });
  return 0;
}

function openInBrowser(): Promise<boolean> {
  const { platform, env } = process;
  if (platform !== "darwin" && platform !== "win32" && !env.DISPLAY && !env.WAYLAND_DISPLAY)
    return Promise.resolve(false);
  const opener = platform === "darwin" ? "open" : platform === "win32" ? "explorer.exe" : "xdg-open";
  return new Promise((resolve) => {
    const child = spawn(opener, [PAGE], { stdio: "ignore", detached: true });
    child.on("error", () => resolve(false));
    // Explorer reports failure even when it succeeds.
    child.on("exit", (status) => resolve(status === 0 || platform === "win32"));
    child.unref();
    // Some of these commands do not exit until the browser closes.
    setTimeout(() => resolve(true), 1500);
  });
}

async function serve(port: number): Promise<void> {
  const page = readFileSync(PAGE);
  const server = createServer(({ url = "" }, response) => {
    const isPage = /^\/(index\.html)?(\?|$)/.test(url);
    response
      .writeHead(isPage ? 200 : 404, { "content-type": "text/html; charset=utf-8" })
      .end(isPage ? page : undefined);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  process.stdout.write(
    `Serving it at http://127.0.0.1:${(server.address() as AddressInfo).port}/ (Ctrl+C stops)\n`,
  );
}
