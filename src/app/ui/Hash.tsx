import type { ReactNode } from "react";
import { shortHash, truncate } from "../../base/text.ts";
import { Text } from "./Text.tsx";

export function Hash({ value, short = false }: { value: string; short?: boolean }): ReactNode {
  return (
    <code className="hash" title={short ? value : undefined}>
      <Text>{short ? shortHash(value) : truncate(value, 400)}</Text>
    </code>
  );
}
