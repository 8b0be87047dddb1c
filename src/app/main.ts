// The page and the worker run this same script. The HTML file therefore holds the engine only once, and can run it in
// the page when workers are blocked.
if (typeof document === "undefined") void import("./engine/worker.ts");
else void import("./page.tsx");
