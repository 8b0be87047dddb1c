// Markup in which every interpolated value is text, unless it is itself markup made here.
import { count, visible } from "../base/text.ts";
import { STATUS_MARKS, STATUS_TONES, TONE_MARKS, type Tone } from "../report/outcome.ts";
import type { CheckStatus } from "../report/report.ts";

export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.reduce((text, literal, index) => text + rendered(values[index - 1]) + literal));
}

function rendered(value: Content): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(rendered).join("");
  if (value === false || value === undefined) return "";
  // U+FFFE and U+FFFF are not allowed in XML, and the graph is also read as SVG.
  return visible(String(value))
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** What a reader sees of it. */
export function textIn({ text }: Markup): string {
  return text.replace(/<[^>]*>/g, " ").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));
}

/** The reviewer's own prose, with its line breaks. */
export function paragraphs(text: string): Markup {
  return html`${text.split(/\r?\n/).map((line, index) => html`${index > 0 && html`<br>`}${line.replaceAll("\t", " ")}`)}`;
}

/** Label and value rows. A row without a value is left out. */
export function facts(rows: readonly (readonly [string, Content])[]): Markup {
  const present = rows.filter(([, value]) => value !== undefined && value !== false);
  return html`<table class="facts">${present.map(([label, value]) => html`<tr><th scope="row">${label}</th><td>${value}</td></tr>`)}</table>`;
}

export function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  return html`<table><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${rows.map(
    (cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  )}</tbody></table>`;
}

export function code(text: string): Markup {
  return html`<code>${text}</code>`;
}

export function lines(items: readonly Content[]): Markup {
  return html`${items.map((item) => html`<div>${item}</div>`)}`;
}

export function muted(content: Content): Markup {
  return html`<span class="muted">${content}</span>`;
}

export function toneBadge(tone: Tone, words: string): Markup {
  return html`<span class="status ${tone}">${TONE_MARKS[tone]} ${words}</span>`;
}

export function checkBadge(status: CheckStatus, words: string): Markup {
  return html`<span class="status ${STATUS_TONES[status]}">${STATUS_MARKS[status]} ${words}</span>`;
}

/** Ends a list that was cut short, and is nothing after a whole one. */
export function andMore(more: number, singular: string, plural?: string): Content {
  return more > 0 && html`<p class="muted">And ${count(more, singular, plural)}.</p>`;
}
