// For running the sources without a build, which is what otherwise defines the name and version.
Object.assign(globalThis, { __TOOL__: { name: "CaseVerify", version: "from source", build: "" } });
