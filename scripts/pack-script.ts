// The page carries its script gzipped, and a short loader unpacks it at start.
import { gzipSync, strToU8 } from "fflate";
import { IS_NEW_ENOUGH, OLDEST_BROWSERS } from "./browsers.ts";

/**
 * It runs the unpacked text as an inline script, so the browser checks that text against the policy's hash.
 * It is written in ES5, so that a browser of any age gets as far as the message.
 */
const LOADER = `
      document.addEventListener("DOMContentLoaded", function () {
        function say(text) {
          var message = document.getElementById("root").appendChild(document.createElement("p"));
          message.setAttribute("role", "alert");
          message.style.cssText = "max-width: 36em; margin: 20vh auto; font: 18px/1.5 sans-serif";
          message.textContent = text;
        }
        if (!(${IS_NEW_ENOUGH}))
          return say("This browser is too old for CaseVerify. Open this file in ${OLDEST_BROWSERS}, or in a later version.");
        Promise.resolve(document.getElementById("packed-script").content.textContent)
          .then(function (base64) {
            var binary = atob(base64);
            var packed = new Uint8Array(binary.length);
            for (var index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
            return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip"))).text();
          })
          .then(function (text) {
            document.head.prepend(Object.assign(document.createElement("script"), { id: "script", type: "module", text: text }));
          })
          .catch(function (error) {
            say("CaseVerify could not start, because this file is damaged. Copy it again. (" + error + ")");
          });
      });
    `;

/** Returns the packed page, and the text of each script that it will run. */
export function packScript(html: string): { html: string; scripts: string[] } {
  const [found, another] = html.matchAll(/<script[^>]*>(.*?)<\/script>/gs);
  if (!found?.[1] || another) throw new Error("The page should have exactly one inline script to pack.");
  const [element, script] = found;
  // fflate gives the same bytes on every machine, which Node's zlib does not.
  const base64 = Buffer.from(gzipSync(strToU8(script), { level: 9, mtime: 0 })).toString("base64");
  const packed = `<script>${LOADER}</script>\n    <template hidden id="packed-script">${base64}</template>`;
  return { html: html.replace(element, () => packed), scripts: [LOADER, script] };
}
