import { type ReactNode, useRef } from "react";
import { Button } from "./Button.tsx";

export function FileButton({
  testId,
  single = false,
  onFiles,
  children,
}: {
  testId: string;
  single?: boolean;
  onFiles: (files: File[]) => void;
  children: ReactNode;
}): ReactNode {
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
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}
