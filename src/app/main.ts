// The page and its workers run this one script, so that the file holds the engine once and can also
// run it with no worker at all.
if (typeof document === "undefined") void import("./engine/worker.ts");
else void import("./page.tsx");
