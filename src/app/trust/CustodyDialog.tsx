// The parties of all open cases, with what the reviewer holds from each, and the trust for time-stamps.

import { type ReactNode, useRef, useState } from "react";
import { groupBy, sortedUnique } from "../../base/collections.ts";
import { messageOf } from "../../base/input-error.ts";
import { pageOf } from "../../base/paging.ts";
import { comparableText, count, formatNumber, listOf, quote, visible } from "../../base/text.ts";
import { requireTime } from "../../core/anchors/fields.ts";
import type { Summary } from "../engine/summary.ts";
import { browse } from "../shell/FileInputs.tsx";
import { enterTrust, giveRecords } from "../store/inputs.ts";
import { activeInputs, summaryIn, useStore } from "../store/store.ts";
import {
  Button,
  Checkbox,
  FileButton,
  Modal,
  Pager,
  Problem,
  Table,
  Text,
  TextField,
  toggled,
} from "../ui/index.ts";

const PAGE_SIZE = 100;

export function CustodyDialog(): ReactNode {
  // Each change verifies the cases again, and the list stays as it was meanwhile.
  const last = useRef<Summary>(undefined);
  last.current = useStore(summaryIn) ?? last.current;
  const summary = last.current;
  return (
    <Modal title="Parties and time-stamps" wide>
      <p className="muted">
        A root takes the sealer's word for who wrote each record, and that none was left out. To check that,
        add each party's public key, which verifies its confirmations, or its own records. Get them from the
        party itself. Once you hold one key, every party's word is needed.
      </p>
      {summary && <Parties summary={summary} />}
      <div className="row wrap bottom">
        <Button onClick={() => browse("trust-input")}>Add keys or confirmations</Button>
        <AnotherParty />
      </div>
      <TimeStamps custody={summary?.custody} />
    </Modal>
  );
}

function Parties({ summary: { queue, custody } }: { summary: Summary }): ReactNode {
  const entered = useStore(activeInputs).entered?.unconfirmed_parties ?? [];
  const [page, setPage] = useState(0);
  const byParty = groupBy(
    queue.entries.flatMap(({ parties }) => parties),
    ({ party }) => party,
  );
  const names = sortedUnique(
    [...byParty.keys(), ...custody.keyHolders, ...custody.withRecords].filter((name) => name !== null),
  );
  if (names.length === 0) return <p>No record of an open case names a party.</p>;
  const shown = pageOf(names, page, PAGE_SIZE);
  return (
    <>
      <Pager {...shown} onChange={setPage} />
      <Table headings={["Party", "Its cases", "Key", "Own records", "Keeps no key"]}>
        {shown.items.map((party) => {
          const cases = byParty.get(party) ?? [];
          const having = (wanted: string): number =>
            cases.filter(({ standing }) => standing === wanted).length;
          const isWaivedInFile = custody.unconfirmed.includes(party) && !entered.includes(party);
          return (
            <tr key={party}>
              <Text as="td">{party}</Text>
              <td>
                {formatNumber(having("confirmed"))} of {count(cases.length, "case")} confirmed
                {having("disputed") > 0 && (
                  <span className="toned bad">, {formatNumber(having("disputed"))} disputed</span>
                )}
              </td>
              <td>{custody.keyHolders.includes(party) ? "held" : <span className="muted">none</span>}</td>
              <td>
                <FileButton testId="records-input" onFiles={(files) => giveRecords(party, files)}>
                  {custody.withRecords.includes(party) ? "Held. Add more…" : "Add its log…"}
                </FileButton>
              </td>
              <td>
                {isWaivedInFile ? (
                  "as your trust file says"
                ) : (
                  <Checkbox
                    checked={entered.includes(party)}
                    onChange={(checked) =>
                      enterTrust({ unconfirmed_parties: toggled(entered, party, checked) })
                    }
                  >
                    Take the sealer's word
                  </Checkbox>
                )}
              </td>
            </tr>
          );
        })}
      </Table>
    </>
  );
}

/** A party that the sealer left out altogether is in no list. */
function AnotherParty(): ReactNode {
  const [name, setName] = useState("");
  const party = comparableText(name);
  return (
    <>
      <TextField label="A party that is not listed" value={name} onChange={setName} />
      {party !== "" && (
        <FileButton testId="other-records-input" onFiles={(files) => giveRecords(party, files)}>
          Add its log…
        </FileButton>
      )}
    </>
  );
}

function TimeStamps({ custody }: Partial<Pick<Summary, "custody">>): ReactNode {
  const [deadline, setDeadline] = useState(custody?.sealedBefore ?? "");
  const [problem, setProblem] = useState<string>();
  const authorities = custody?.authorities ?? [];
  const apply = (): void => {
    try {
      enterTrust({ sealed_before: deadline.trim() === "" ? undefined : requireTime(deadline.trim()) });
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <section className="stack tight">
      <h3>Time-stamps</h3>
      <p className="muted">
        {authorities.length > 0
          ? visible(`You trust the time-stamps of ${listOf(authorities.map(quote), 5)}.`)
          : "A time-stamp counts once you add its authority's certificate. None is built in."}
      </p>
      <div className="row wrap bottom">
        <Button onClick={() => browse("trust-input")}>Add a certificate or time-stamps</Button>
        <TextField
          label="Each case must have existed by"
          placeholder="2026-04-17T09:30:00Z"
          value={deadline}
          onChange={setDeadline}
        />
        <Button disabled={deadline.trim() === (custody?.sealedBefore ?? "")} onClick={apply}>
          Apply
        </Button>
      </div>
      <Problem message={problem} />
    </section>
  );
}
