import type { ReactNode } from "react";
import { codePointName, HIDDEN_CHARACTER, shortHash, truncate } from "../../base/text.ts";
import { keyed } from "./keyed.ts";

/** A word with a hyphen, up to the length of a time with its offset. */
const HYPHENATED = /((?<!\S)(?=\S{1,30}(?!\S))\S*-\S*)/;
/** It may not fit a line, and so it breaks anywhere. */
const LONG_WORD = /\S{31}/;
const LONGEST_EXAMINED = 2000;

interface Props {
  /** An element to put around the text. `className` goes on it. */
  as?: "p" | "h3" | "div" | "li" | "td" | "dt" | "dd" | "span" | "strong" | "code";
  className?: string;
  children: string;
}

/** Shows text from a file safely: it cannot reorder the text around it, and invisible characters are made visible. */
export function Text({ as: Tag, className, children }: Props): ReactNode {
  const pieces = children.split(HIDDEN_CHARACTER).map((piece, index) =>
    index % 2 === 0 ? (
      unbroken(piece)
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one string never move
      <span key={index} className="hidden-character" title="An invisible or direction-changing character">
        {codePointName(piece)}
      </span>
    ),
  );
  const text = (
    <bdi dir="ltr" className={LONG_WORD.test(children) ? "long-word" : undefined}>
      {pieces}
    </bdi>
  );
  return Tag ? <Tag className={className}>{text}</Tag> : text;
}

/** A browser breaks a line after any hyphen, and half a date or an id is misread. */
function unbroken(text: string): ReactNode {
  if (!text.includes("-") || text.length > LONGEST_EXAMINED) return text;
  return text.split(HYPHENATED).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one string never move
      <span key={index} className="unbroken">
        {piece}
      </span>
    ),
  );
}

/** Each of some texts in an element of its own. */
export function Texts({
  children,
  ...look
}: Omit<Props, "children"> & { children: readonly string[] }): ReactNode {
  return keyed(children, String).map(([key, text]) => (
    <Text key={key} {...look}>
      {text}
    </Text>
  ));
}

/** Quieter words within a line. */
export function Muted({ children }: { children: string }): ReactNode {
  return (
    <Text as="span" className="muted">
      {children}
    </Text>
  );
}

/** A line of small print. */
export function Note({ children }: { children: string }): ReactNode {
  return (
    <Text as="p" className="muted small">
      {children}
    </Text>
  );
}

export function Hash({ value, short = false }: { value: string; short?: boolean }): ReactNode {
  return (
    <code className="hash" title={short ? value : undefined}>
      <Text>{short ? shortHash(value) : truncate(value, 400)}</Text>
    </code>
  );
}

/** What is wrong with what the reviewer entered, if anything is. */
export function Problem({
  message,
  className = "toned",
}: {
  message: string | undefined;
  className?: string;
}): ReactNode {
  return (
    message && (
      <p className={`${className} bad`} role="alert">
        <Text>{message}</Text>
      </p>
    )
  );
}
