import type { ReactNode } from "react";
import { codePointName, HIDDEN_CHARACTER, shortHash, truncate } from "../../base/text.ts";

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
      piece
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one string never move
      <span key={index} className="hidden-character" title="An invisible or direction-changing character">
        {codePointName(piece)}
      </span>
    ),
  );
  const text = <bdi dir="ltr">{pieces}</bdi>;
  return Tag ? <Tag className={className}>{text}</Tag> : text;
}

export function Hash({ value, short = false }: { value: string; short?: boolean }): ReactNode {
  return (
    <code className="hash" title={short ? value : undefined}>
      <Text>{short ? shortHash(value) : truncate(value, 400)}</Text>
    </code>
  );
}

/** What is wrong with what the reviewer entered, if anything is. */
export function Problem({ message }: { message: string | undefined }): ReactNode {
  return (
    message && (
      <p className="toned bad" role="alert">
        <Text>{message}</Text>
      </p>
    )
  );
}
