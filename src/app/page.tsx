import { warmUpGraph } from "./graph/warm-up.ts";
import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import { engine } from "./engine/client.ts";

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
// Start the worker now, so that it is ready by the time a file is dropped.
engine();
// The reviewer is choosing a file by then.
setTimeout(warmUpGraph, 300);
