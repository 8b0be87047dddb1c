import { messageOf } from "../../base/input-error.ts";
import { SIMULATION_ID } from "../../evidence/case/index.ts";
import { engine } from "../engine/client.ts";
import type { ExportRequest } from "../engine/exports.ts";
import { describeDrafts } from "../store/drafts.ts";
import { activeReviewer, announce, useStore } from "../store/store.ts";
import { saveFile } from "../ui/index.ts";

/** Browsers refuse larger canvases. */
const LONGEST_SIDE = 12_000;

export async function exportAs(
  format: ExportRequest["format"],
  choices: Omit<ExportRequest, "format" | "resultId" | "reviewer" | "answered"> = {},
): Promise<void> {
  const state = useStore.getState();
  const reviewer = activeReviewer(state);
  const resultId = state.simulation && format !== "review" ? SIMULATION_ID : state.openId;
  try {
    const { name, type, content, leavesNotes } = await engine().export({
      format,
      resultId,
      reviewer,
      ...choices,
      answered: state.answered,
    });
    if (format === "picture") saveFile(name, await pngOf(String(content)), "image/png");
    else saveFile(name, content, type);
    if (format === "review" && !leavesNotes && !state.sample && useStore.getState().reviewer === reviewer)
      useStore.setState({ unsaved: false });
    const holdsEntries = format !== "json" && format !== "picture";
    const drafts = holdsEntries && describeDrafts(state, format === "html" ? state.openId : choices.onlyCase);
    announce(`Saved ${name} to your downloads.${drafts ? ` It lacks ${drafts}.` : ""}`);
  } catch (error) {
    announce(`Nothing was saved: ${messageOf(error)}`);
  }
}

async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * scale,
    height: image.height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return await new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("the picture is too large.")))),
  );
}
