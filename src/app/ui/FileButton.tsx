import { type ReactNode, useRef } from "react";
import { Button } from "./Button.tsx";
import { takeFiles } from "./files.ts";

interface Props {
  testId: string;
  single?: boolean;
  onFiles: (files: File[]) => void;
  children: ReactNode;
}

export function FileButton({ testId, single = false, onFiles, children }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{children}</Button>
      <input
        ref={input}
        type="file"
        multiple={!single}
        hidden
        data-testid={testId}
        onChange={({ target }) => onFiles(takeFiles(target))}
      />
    </>
  );
}
