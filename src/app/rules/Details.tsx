// The members of a rulebook that are neither tables nor rules.
import type { ReactNode } from "react";
import { unique } from "../../base/collections.ts";
import { type Draft, fieldInWords, tablesBeside } from "../../evidence/case/authoring/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { useProfiles } from "../trust/use-profiles.ts";
import { Checkbox, Text, TextArea, TextField, toggled } from "../ui/index.ts";
import { AddButton, Clauses, NameChoice } from "./Choice.tsx";
import type { Editing } from "./editing.ts";

export function Details({ text, ...editing }: Editing & { text: string }): ReactNode {
  const { draft, onChange } = editing;
  const profiles = useProfiles();
  const change = (members: Partial<Draft>): void => onChange({ ...draft, ...members });
  return (
    <div className="stack rulebook-details">
      <div className="rulebook-names">
        <TextField
          label="Title"
          value={draft.title}
          placeholder={draft.id}
          onChange={(title) => change({ title })}
        />
        <TextField label="Id" value={draft.id} onChange={(id) => change({ id })} />
        <TextField label="Version" value={draft.version} onChange={(version) => change({ version })} />
        <TextField
          label="Zone of times that state none"
          placeholder="such as +01:00"
          value={draft.utcOffset}
          onChange={(utcOffset) => change({ utcOffset })}
        />
      </div>
      <div className="stack tight">
        <h3>Which cases it is for</h3>
        <p className="muted small">With no profile ticked, it is for every case.</p>
        {unique([...profiles.map(({ id }) => id), ...draft.profiles]).map((id) => (
          <Checkbox
            key={id}
            checked={draft.profiles.includes(id)}
            onChange={(wanted) => change({ profiles: toggled(draft.profiles, id, wanted) })}
          >
            <Text>{profiles.find((profile) => profile.id === id)?.title ?? id}</Text>
          </Checkbox>
        ))}
      </div>
      <Documents {...editing} />
      <TypeLabels {...editing} />
      <details>
        <summary>The file as JSON</summary>
        <TextArea
          label="As it will be saved"
          className="mono"
          rows={14}
          readOnly
          value={text}
          onChange={() => undefined}
        />
      </details>
    </div>
  );
}

function Documents({ draft, onChange }: Editing): ReactNode {
  const { tables, documents } = draft;
  const setDocuments = (changed: Draft["documents"]): void => onChange({ ...draft, documents: changed });
  const textChoice = (
    label: string,
    value: string,
    beside: string,
    choose: (name: string) => void,
  ): ReactNode => {
    const texts = tablesBeside(tables, beside).flatMap(({ columns }) =>
      columns.filter(({ type }) => type === "text"),
    );
    return (
      <NameChoice
        label={label}
        value={value}
        among={texts}
        inWords={(name) => fieldInWords(tables, name)}
        onChange={choose}
      />
    );
  };
  return (
    <div className="stack tight">
      <h3>Documents</h3>
      <p className="muted small">
        Where a record gives a file's name and its SHA-256 digest, the file is checked against them.
      </p>
      <Clauses noun="Document" lead="The file" items={documents} onChange={setDocuments}>
        {(one, change) => (
          <>
            named by
            {textChoice("File name", one.name, "", (name) => change({ name, sha256: "" }))}
            has the digest in
            {textChoice("Digest", one.sha256, one.name, (sha256) => change({ ...one, sha256 }))}
          </>
        )}
      </Clauses>
      <div className="row">
        <AddButton onClick={() => setDocuments([...documents, { name: "", sha256: "" }])}>Document</AddButton>
      </div>
    </div>
  );
}

function TypeLabels({ draft, onChange, caseId }: Editing): ReactNode {
  const others =
    useQuery("valuesToPick", caseId)?.filter(({ isRequired, each }) => !isRequired && !each) ?? [];
  const labels = new Map(draft.labels);
  const types = unique([...others.map(({ eventType }) => eventType), ...labels.keys()]);
  return (
    types.length > 0 && (
      <details>
        <summary>Names for the steps outside the profile</summary>
        <div className="type-labels">
          {types.map((type) => (
            <TextField
              key={type}
              label={<Text>{type}</Text>}
              value={labels.get(type) ?? ""}
              onChange={(label) => onChange({ ...draft, labels: [...new Map(labels).set(type, label)] })}
            />
          ))}
        </div>
      </details>
    )
  );
}
