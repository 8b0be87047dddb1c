import { serveHashing } from "../../crypto/helper-thread.ts";

addEventListener("message", ({ ports: [port] }) => port && serveHashing(port));
