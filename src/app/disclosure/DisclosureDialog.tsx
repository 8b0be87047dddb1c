import { Download, TriangleAlert } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { count, toUtf8 } from "../../base/text.ts";
import type { DisclosureChoice } from "../../evidence/case/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { useRemembered } from "../store/memory.ts";
import {
  Button,
  Checkbox,
  Input,
  Modal,
  Note,
  Pager,
  Problem,
  Scroller,
  saveFile,
  Text,
  Texts,
  toggled,
} from "../ui/index.ts";

const PAGE_SIZE = 6;
const NOTHING_CHOSEN: Required<DisclosureChoice> = { keys: [], withExchange: [] };

export function DisclosureDialog({ id }: { id: string }): ReactNode {
  const [chosen, setChosen] = useState(NOTHING_CHOSEN);
  const [saved, setSaved] = useState(chosen);
  const { keys, withExchange } = chosen;
  const [page, setPage] = useState(0);
  const [text, setText] = useState("");
  const table = useQuery("events", id, { text, failingOnly: false, page, pageSize: PAGE_SIZE });
  const carriers = useQuery("withDisclosableExchange", id, table?.rows.map(({ node }) => node.key) ?? []);
  const choice = (key: string, label: string): ReactNode => (
    <Checkbox
      key={key}
      checked={keys.includes(key)}
      onChange={(checked) =>
        setChosen({ keys: toggled(keys, key, checked), withExchange: toggled(withExchange, key, false) })
      }
    >
      <Text>{label}</Text>
    </Checkbox>
  );
  return (
    <Modal title="Disclose part of this case" wide holdsWork={keys.length > 0 && chosen !== saved}>
      <p className="muted">
        The receiver can check that what you choose was sealed into the case. It cannot show that the claim is
        supported.
      </p>
      <div className="row">
        <Input
          type="search"
          className="grow"
          aria-label="Search events"
          placeholder="Search by id, hash, actor or text"
          value={text}
          onChange={setText}
        />
        {table && <Pager page={table.page} pageSize={PAGE_SIZE} total={table.matches} onChange={setPage} />}
      </div>
      <div className="form-grid">
        {table?.rows.map(
          ({ node: { key, title }, event, links }) =>
            event && (
              <Fragment key={key}>
                <div>
                  {choice(key, `${title} (${event.id})`)}
                  {keys.includes(key) && carriers?.includes(key) && (
                    <Checkbox
                      className="indented"
                      checked={withExchange.includes(key)}
                      onChange={(checked) =>
                        setChosen({ keys, withExchange: toggled(withExchange, key, checked) })
                      }
                    >
                      with its exchange, which holds the request and the agent's answer
                    </Checkbox>
                  )}
                </div>
                <div>
                  {links.map(({ edge, from }) => !edge.ghost && choice(edge.key, `its link from ${from}`))}
                </div>
              </Fragment>
            ),
        )}
      </div>
      {keys.length > 0 && <Preview id={id} choice={chosen} onSaved={() => setSaved(chosen)} />}
    </Modal>
  );
}

interface PreviewProps {
  id: string;
  choice: DisclosureChoice;
  onSaved: () => void;
}

function Preview({ id, choice, onSaved }: PreviewProps): ReactNode {
  const preview = useQuery("disclosure", id, choice);
  const [warned, setWarned] = useState(false);
  const [acceptsGuessing, setAcceptsGuessing] = useRemembered(id, "accepts guessing", false);
  // The preview may still be that of the previous selection. If so, it must not be shown or saved.
  if (!preview || JSON.stringify(preview.choice) !== JSON.stringify(choice)) return null;
  if ("problem" in preview) return <Problem message={preview.problem} />;
  if (preview.holdsCredentials && !warned) {
    return (
      <div className="row spread">
        <p>A chosen event appears to hold a credential, which cannot be masked without breaking its proof.</p>
        <Button onClick={() => setWarned(true)}>Show it unmasked</Button>
      </div>
    );
  }
  const { exposed, otherUnsalted, withBareDigest } = preview;
  const isGuessable = exposed !== "" || otherUnsalted !== "";
  return (
    <>
      {isGuessable && (
        <div className="callout open stack tight" data-testid="guessable">
          <p>
            <TriangleAlert /> Events of this case were sealed without a salt, so the receiver could guess what
            you hide, by trying values until a hash fits.
          </p>
          {exposed && (
            <Text as="p">{`Each can be guessed alone, as its own hash is in the file: ${exposed}.`}</Text>
          )}
          {otherUnsalted && (
            <details className="small">
              <summary>The others are harder, as they must be guessed several at a time</summary>
              <Text as="p">{otherUnsalted}</Text>
            </details>
          )}
          <Checkbox checked={acceptsGuessing} onChange={setAcceptsGuessing}>
            I accept that for this case
          </Checkbox>
        </div>
      )}
      <Note>{`The file shows roughly how large the case is.${withBareDigest && ` It holds a digest of the answer behind ${withBareDigest}, from which a short or predictable answer can be guessed.`}`}</Note>
      <h3>Exactly this is revealed ({count(toUtf8(preview.text).length, "byte")})</h3>
      <Scroller label="Preview" className="bytes mono">
        <Texts as="div">{preview.text.trimEnd().split("\n")}</Texts>
      </Scroller>
      <div className="row end dialog-actions">
        <Button
          className="primary"
          disabled={isGuessable && !acceptsGuessing}
          onClick={() => {
            saveFile(preview.name, preview.text, "application/json");
            onSaved();
          }}
        >
          <Download /> Save the disclosure
        </Button>
      </div>
    </>
  );
}
