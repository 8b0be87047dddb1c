import { type ReactNode, useRef } from "react";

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
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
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
