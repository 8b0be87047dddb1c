import { expose } from "comlink";
import { serveHashing } from "../../crypto/helper-thread.ts";
import { Engine } from "./engine.ts";

export type Role = "engine" | "hashing";

addEventListener("message", ({ data: role, ports: [line] }: MessageEvent<Role>) => {
  if (role === "engine") expose(new Engine(), line);
  else if (line) serveHashing(line);
});
postMessage("ready");
