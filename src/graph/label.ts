// The words of a box, and the room that they need. A box is as wide as its words, so none is cut off.
import { truncate, visible } from "../base/text.ts";
import type { Box } from "./fold.ts";
import { captionOf } from "./graph.ts";

export const FONT_SIZE = 13;
export const LINE_HEIGHT = 15;
export const BOX_PADDING = 8;
/** The room for the button that closes an opened stack. */
export const CLOSER_WIDTH = 24;
const ONE_LINE = 22;
const WORD_GAP = 12;
const NARROWEST = 96;
/** A wrapped caption is about as wide as the heading of a lane. */
const WRAPPED_WIDTH = 125;
export const CAPTION_ROOM = 26;
/** Only a hostile file has a longer name. */
const LONGEST_TEXT = 60;

/** The width of a text at `FONT_SIZE`. */
export type Measure = (text: string, isBold: boolean) => number;

export interface Size {
  width: number;
  height: number;
}

export interface Label {
  title: string;
  detail: string;
  caption: string;
}

/** The detail is beside the title in the wide form, and under it in the narrow one. */
export interface BoxForms {
  wide: Size;
  narrow: Size;
}

export function drawnText(text: string): string {
  return truncate(visible(truncate(text, LONGEST_TEXT)), LONGEST_TEXT);
}

export function labelOf(box: Box): Label {
  return {
    title: drawnText(box.title),
    detail: drawnText(box.detail),
    caption: drawnText(captionOf(box, CAPTION_ROOM)),
  };
}

/** Breaks the caption between its words, with "\n". */
export function wrapped(label: Label, measure: Measure): Label {
  const lines: string[] = [];
  for (const word of label.caption.split(" ")) {
    const longer = lines.length > 0 && `${lines.at(-1)} ${word}`;
    if (longer && measure(longer, false) <= WRAPPED_WIDTH) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return { ...label, caption: lines.join("\n") };
}

export function formsOf(box: Box, { title, detail, caption }: Label, measure: Measure): BoxForms {
  const captionWidths = caption.split("\n").map((line) => measure(line, false));
  const titleWidth = measure(title, !box.isMinor);
  const detailWidth = measure(detail, false);
  const sizeOf = (...lines: number[]): Size => {
    const widths = [...lines, ...captionWidths].filter((width) => width > 0);
    return {
      width: Math.ceil(
        Math.max(NARROWEST, Math.max(...widths) + 2 * BOX_PADDING + (box.closes ? CLOSER_WIDTH : 0)),
      ),
      height: ONE_LINE + LINE_HEIGHT * Math.max(0, widths.length - 1),
    };
  };
  return {
    wide: sizeOf(titleWidth + (detail ? WORD_GAP + detailWidth : 0)),
    narrow: sizeOf(titleWidth, detailWidth),
  };
}

/** In ems, for Arial and the fonts that share its widths. Each class has the width of its widest letter. */
const LETTER_WIDTHS: readonly [RegExp, number][] = [
  [/[ !',./:;Iijlft·]/, 0.29],
  [/[-()r]/, 0.34],
  [/[a-ln-vx-z\d#_×–+]/, 0.57],
  [/[A-LN-VX-Zw]/, 0.78],
];

/** For a picture that is drawn where no font can be measured. */
export function estimateWidth(text: string, isBold: boolean): number {
  const ems = [...text].map((letter) => LETTER_WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 1);
  return ems.reduce((sum, width) => sum + width, 0) * FONT_SIZE * (isBold ? 1.1 : 1);
}
