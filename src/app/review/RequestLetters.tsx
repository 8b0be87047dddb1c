import { type ReactNode, useState } from "react";
import type { Signature } from "../../export/request.ts";
import { useQuery } from "../engine/use-query.ts";
import { CopyButton, SelectField } from "../ui/index.ts";

export function RequestLetters({ id, ...signature }: { id: string } & Signature): ReactNode {
  const letters = useQuery("letters", id, signature) ?? [];
  const [addressee, setAddressee] = useState<string>();
  const letter = letters.find(({ to }) => to === addressee) ?? letters[0];
  if (!letter) return null;
  return (
    <div className="stack tight">
      <div className="row spread">
        <h3>Request for what is lacking</h3>
        <CopyButton text={letter.text} label="Copy for an e-mail" />
      </div>
      {letters.length > 1 && (
        <SelectField
          label={`There are ${letters.length} letters. Show the one to`}
          value={letter.to}
          options={letters.map(({ to }) => [to, to])}
          onChange={setAddressee}
        />
      )}
      <pre className="request card" data-testid="request">
        {letter.text}
      </pre>
    </div>
  );
}
