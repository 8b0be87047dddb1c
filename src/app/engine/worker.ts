import { expose } from "comlink";
import { Engine } from "./engine.ts";

addEventListener("message", ({ ports: [port] }: MessageEvent) => expose(new Engine(), port));
postMessage("ready");
