import { Download, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { count, toUtf8 } from "../../base/text.ts";
import { useQuery } from "../engine/use-query.ts";
import {
  Button,
  Checkbox,
  Input,
  Modal,
  Pager,
  Problem,
  Scroller,
  saveFile,
  Text,
  Texts,
  toggled,
} from "../ui/index.ts";

const PAGE_SIZE = 8;

export function DisclosureDialog({ id }: { id: string }): ReactNode {
  const [keys, setKeys] = useState<string[]>([]);
  const [savedKeys, setSavedKeys] = useState(keys);
  const [page, setPage] = useState(0);
  const [text, setText] = useState("");
  const table = useQuery("events", id, { text, failingOnly: false, page, pageSize: PAGE_SIZE });
  const choice = (key: string, label: string): ReactNode => (
    <Checkbox
      key={key}
      checked={keys.includes(key)}
      onChange={(checked) => setKeys(toggled(keys, key, checked))}
    >
      <Text>{label}</Text>
    </Checkbox>
  );
  return (
    <Modal title="Disclose part of this case" wide holdsWork={keys.length > 0 && keys !== savedKeys}>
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
        {table?.rows.flatMap(({ node, event, links }) =>
          event
            ? [
                choice(node.key, `${node.title} (${event.id})`),
                <div key={`${node.key}>`}>
                  {links
                    .filter(({ edge }) => !edge.ghost)
                    .map(({ edge, from }) => choice(edge.key, `its link from ${from}`))}
                </div>,
              ]
            : [],
        )}
      </div>
      <p className="callout open">
        <TriangleAlert /> The file also holds hashes of what you leave out, and shows roughly how large the
        case is. A short or predictable value can be guessed from its hash, by trying each possibility.
      </p>
      {keys.length > 0 && <Preview id={id} keys={keys} onSaved={() => setSavedKeys(keys)} />}
    </Modal>
  );
}

function Preview({ id, keys, onSaved }: { id: string; keys: string[]; onSaved: () => void }): ReactNode {
  const preview = useQuery("disclosure", id, keys);
  const [warned, setWarned] = useState(false);
  // The preview may still be that of the previous selection. If so, it must not be shown or saved.
  if (preview?.keys.join() !== keys.join()) return null;
  if ("problem" in preview) return <Problem message={preview.problem} />;
  if (preview.holdsCredentials && !warned) {
    return (
      <div className="row spread">
        <p>A chosen event appears to hold a credential, which cannot be masked without breaking its proof.</p>
        <Button onClick={() => setWarned(true)}>Show it unmasked</Button>
      </div>
    );
  }
  return (
    <>
      <div className="row spread">
        <h3>Exactly this is revealed ({count(toUtf8(preview.text).length, "byte")})</h3>
        <Button
          className="primary"
          onClick={() => {
            saveFile(preview.name, preview.text, "application/json");
            onSaved();
          }}
        >
          <Download /> Save the disclosure
        </Button>
      </div>
      <Scroller label="Preview" className="bytes mono">
        <Texts as="div">{preview.text.trimEnd().split("\n")}</Texts>
      </Scroller>
    </>
  );
}
