// For running the sources without a build, which is what otherwise defines the name and version and inlines texts.
import { register } from "node:module";

register("./raw-text-hook.js", import.meta.url);
Object.assign(globalThis, { __TOOL__: { name: "CaseVerify", version: "from source", build: "" } });
