// The page carries its script gzipped, and a short loader unpacks it at start.
import { gzipSync, strToU8 } from "fflate";

/** It runs the unpacked text as an inline script, so the browser checks that text against the policy's hash. */
const LOADER = `
      try {
        const base64 = document.getElementById("packed-script").content.textContent;
        const binary = atob(base64);
        const packed = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
        const unpacked = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
        const text = await new Response(unpacked).text();
        const script = Object.assign(document.createElement("script"), { id: "script", type: "module", text });
        document.head.prepend(script);
      } catch (error) {
        document.getElementById("root").textContent =
          "CaseVerify could not start. Either this file is damaged or this browser is too old. (" + error + ")";
      }
    `;

/** Returns the packed page, and the text of each script that it will run. */
export function packScript(html: string): { html: string; scripts: string[] } {
  const [found, another] = html.matchAll(/<script[^>]*>(.*?)<\/script>/gs);
  if (!found?.[1] || another) throw new Error("The page should have exactly one inline script to pack.");
  const [element, script] = found;
  // fflate gives the same bytes on every machine, which Node's zlib does not.
  const base64 = Buffer.from(gzipSync(strToU8(script), { level: 9, mtime: 0 })).toString("base64");
  const packed = `<script type="module">${LOADER}</script>\n    <template id="packed-script">${base64}</template>`;
  return { html: html.replace(element, () => packed), scripts: [LOADER, script] };
}
