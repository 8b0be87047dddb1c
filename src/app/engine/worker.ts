import { expose } from "comlink";
import { Engine } from "./engine.ts";

addEventListener("message", ({ ports: [line] }: MessageEvent) => expose(new Engine(), line));
postMessage("ready");
