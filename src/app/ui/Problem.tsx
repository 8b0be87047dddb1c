import type { ReactNode } from "react";
import { Text } from "./Text.tsx";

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
