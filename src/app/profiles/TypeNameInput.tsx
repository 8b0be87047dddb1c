import { type ReactNode, useRef, useState } from "react";
import { Input } from "../ui/index.ts";

interface Props {
  label: string;
  name: string;
  otherNames: readonly string[];
  onRename: (name: string) => void;
}

/**
 * Links refer to types by name, so two types that shared one for a single keystroke could not be told
 * apart again. Such a name stays in the field, and never reaches the profile.
 */
export function TypeNameInput({ label, name, otherNames, onRename }: Props): ReactNode {
  const [refused, setRefused] = useState<string>();
  const nameBefore = useRef(name);
  const enter = (typed: string): void => {
    const isFree = typed !== "" && !otherNames.includes(typed);
    setRefused(isFree ? undefined : typed);
    if (isFree) onRename(typed);
  };
  return (
    <>
      <Input
        aria-label={label}
        aria-invalid={refused !== undefined}
        value={refused ?? name}
        onFocus={() => {
          nameBefore.current = name;
        }}
        onChange={enter}
        onBlur={() => {
          if (refused === undefined) return;
          setRefused(undefined);
          onRename(nameBefore.current);
        }}
      />
      {refused && (
        <p className="small toned bad" role="alert">
          Another type has this name.
        </p>
      )}
    </>
  );
}
