import { type ReactNode, useState } from "react";
import { groupBy, unique } from "../../base/collections.ts";
import { count, listOf } from "../../base/text.ts";
import type {
  Change,
  DocumentChange,
  DocumentRow,
  FieldChange,
  Side,
} from "../../evidence/case/views/index.ts";
import type { Tone } from "../../report/outcome.ts";
import type { Row } from "../engine/summary.ts";
import { useQuery } from "../engine/use-query.ts";
import { GraphView } from "../graph/GraphView.tsx";
import { usePins, useSelectable } from "../graph/use-pins.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { browse } from "../shell/FileInputs.tsx";
import { useRemembered } from "../store/memory.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import {
  Button,
  Checkbox,
  Hash,
  keyed,
  Link,
  Muted,
  Scroller,
  Select,
  Table,
  Text,
  Texts,
  ToneIcon,
} from "../ui/index.ts";
import { ComparedValue } from "./ComparedValue.tsx";
import { otherCopies } from "./copies.ts";
import { OwnPart } from "./OwnPart.tsx";

const STANDINGS: Record<Side["standing"], [Tone, string]> = {
  matches: ["good", "matches the trusted root"],
  differs: ["bad", "does not match what the trusted root covers"],
  "no-root": ["open", "has no trusted root to be compared with"],
};

const MASKED_WORDS: Record<FieldChange["masked"], string | undefined> = {
  nothing: undefined,
  part: "What is masked may differ too.",
  "the difference": "The values differ in what is masked.",
};

interface Copy {
  id: string;
  name: string;
}

export function ComparePane(props: PaneProps): ReactNode {
  const { id, row, overview } = props;
  const others = otherCopies(props);
  const [chosen, setChosen] = useRemembered(id, "copy to compare with", row.id);
  const other = others.find((candidate) => candidate.id === chosen) ?? others[0];
  if (!other) {
    return (
      <div className="placeholder">
        <p>
          A hash shows that an event changed, but not which field. Open a second submission of this case, and
          the two are compared field by field.
        </p>
        <Button className="primary" onClick={() => browse("evidence-input")}>
          Open a second submission
        </Button>
        {!overview.result.simulation && <OwnPart id={id} />}
      </div>
    );
  }
  const hasEditions = others.some(({ roots }) => roots.length !== row.roots.length);
  const nameOf = ({ input, roots }: Row): string =>
    hasEditions ? `Edition ${Math.max(1, roots.length)}, ${input}` : input;
  const own = { id, name: overview.result.simulation ? `The what-if copy of ${row.input}` : nameOf(row) };
  return (
    <Scroller label="Comparison" className="reading stack">
      {others.length > 1 && (
        <label className="row">
          Compare with
          <Select
            value={other.id}
            options={others.map((one) => [one.id, nameOf(one)])}
            onChange={setChosen}
          />
        </label>
      )}
      <Comparison key={`${other.id} ${id}`} first={{ id: other.id, name: nameOf(other) }} second={own} />
      {!overview.result.simulation && <OwnPart id={id} />}
    </Scroller>
  );
}

function Comparison({ first, second }: { first: Copy; second: Copy }): ReactNode {
  const [unmasked, setUnmasked] = useState(false);
  const graphId = `${first.id} ${second.id}`;
  const comparison = useQuery("compare", first.id, second.id, unmasked, usePins(graphId));
  const selectable = useSelectable(graphId, comparison?.graph);
  if (!comparison) return null;
  const { before, after, summary, changes, moreChanges, resealed, moreResealed, documents, graph } =
    comparison;
  const nameOf = ({ id }: Side): string => (id === first.id ? first : second).name;
  const holdsMasks = changes.some(({ fields }) => fields.some(({ masked }) => masked !== "nothing"));
  return (
    <>
      <div className="stack tight">
        <h3>From copy A to copy B: {summary}</h3>
        <Standing letter="A" name={nameOf(before)} side={before} />
        <Standing letter="B" name={nameOf(after)} side={after} />
      </div>
      <div className="comparison">
        <div className="stack">
          {(holdsMasks || unmasked) && (
            <Checkbox checked={unmasked} onChange={setUnmasked}>
              Show masked values, which may be credentials
            </Checkbox>
          )}
          {keyed(documents, ({ key, name }) => `${key} ${name}`).map(([key, change]) => (
            <DocumentCard key={key} change={change} />
          ))}
          {keyed(changes, ({ key, subtitle }) => key ?? subtitle).map(([key, change]) => (
            <ChangeCard key={key} change={change} />
          ))}
          {moreChanges > 0 && <p className="muted">And {count(moreChanges, "more changed record")}.</p>}
          {resealed.length > 0 && <Resealed records={resealed} more={moreResealed} />}
        </div>
        <div className="inset-graph comparison-graph">
          <GraphView graph={graph} {...selectable} testId="comparison-graph" />
        </div>
      </div>
    </>
  );
}

function Standing({ letter, name, side }: { letter: string; name: string; side: Side }): ReactNode {
  const [tone, words] = STANDINGS[side.standing];
  return (
    <p className="row" data-testid="standing">
      <ToneIcon tone={tone} />{" "}
      <span>
        <strong>{letter}</strong> <Text>{name}</Text> {words}
      </span>
    </p>
  );
}

function ChangeCard({ change }: { change: Change }): ReactNode {
  const { key, title, subtitle, kind, fields, moreFields } = change;
  const parted = groupBy(fields, ({ isRecordedHash }) => isRecordedHash);
  const [values, hashes] = [parted.get(false), parted.get(true)];
  const selected = useStore(({ selection }) => key !== undefined && selection.key === key);
  return (
    <article className="card stack tight" data-testid="change" aria-current={selected}>
      <div className="row wrap">
        <span className={`pill ${kind}`}>{kind}</span>
        <Button className="link strong" disabled={key === undefined} onClick={() => selectElement(key)}>
          <Text>{title}</Text>
        </Button>
        <Muted>{subtitle}</Muted>
      </div>
      {values && <FieldTable fields={values} />}
      {hashes && (
        <details>
          <summary className="muted small">
            {count(hashes.length, "hash or salt", "hashes and salts")} changed with it
          </summary>
          <FieldTable fields={hashes} />
        </details>
      )}
      {moreFields > 0 && <p className="muted small">and {count(moreFields, "more field")}</p>}
    </article>
  );
}

function FieldTable({ fields }: { fields: readonly FieldChange[] }): ReactNode {
  return (
    <Table className="data fixed" headings={["Field", "Copy A", "Copy B"]}>
      {keyed(fields, ({ field }) => field).map(([key, field]) => (
        <FieldRow key={key} change={field} />
      ))}
    </Table>
  );
}

type ResealedRecord = Pick<Change, "key" | "title" | "subtitle">;

function Resealed({ records, more }: { records: readonly ResealedRecord[]; more: number }): ReactNode {
  return (
    <details className="card" data-testid="resealed">
      <summary>
        {count(records.length + more, "record says", "records say")} the same in both copies. Only salts and
        hashes differ, as after sealing again.
      </summary>
      <ul className="bare">
        {records.map(({ key, title, subtitle }) => (
          <li key={key}>
            <Link onClick={() => selectElement(key)}>{title}</Link> <Muted>{subtitle}</Muted>
          </li>
        ))}
        {more > 0 && <li className="muted">and {count(more, "more record")}</li>}
      </ul>
    </details>
  );
}

function DocumentCard({ change: { key, name, before, after } }: { change: DocumentChange }): ReactNode {
  const row = (heading: string, cellOf: (document: DocumentRow) => ReactNode): ReactNode => (
    <tr>
      <th scope="row">{heading}</th>
      <td>{cellOf(before)}</td>
      <td>{cellOf(after)}</td>
    </tr>
  );
  return (
    <article className="card stack tight" data-testid="change">
      <div className="row wrap">
        <span className="pill open">document differs</span>
        <Button className="link strong" onClick={() => selectElement(key)}>
          <Text>{name}</Text>
        </Button>
        <Muted>{after.event.title}</Muted>
      </div>
      <Table className="data fixed" headings={["File", "Copy A", "Copy B"]}>
        {row("Against the sealed digest", ({ tone, outcome }) => (
          <span className="row">
            <ToneIcon tone={tone} /> {outcome}
          </span>
        ))}
        {row("SHA-256", ({ file }) => file && <Hash value={file.sha256} short />)}
        {row("Size", ({ file }) => file && count(file.bytes, "byte"))}
      </Table>
    </article>
  );
}

function FieldRow({ change }: { change: FieldChange }): ReactNode {
  const { field, places, morePlaces, before, after, masked } = change;
  return (
    <tr>
      <th scope="row">
        <Text as="strong">{field}</Text>
        <details className="muted small">
          <summary>in {listOf(unique(places.map(({ name }) => name)), 4)}</summary>
          <Texts as="p" className="mono">
            {places.map(({ path }) => path)}
          </Texts>
          {morePlaces > 0 && <p>and {count(morePlaces, "more place")}</p>}
        </details>
        {MASKED_WORDS[masked] && <p className="small toned open">{MASKED_WORDS[masked]}</p>}
      </th>
      <td>
        <ComparedValue pieces={before} />
      </td>
      <td>
        <ComparedValue pieces={after} />
      </td>
    </tr>
  );
}
