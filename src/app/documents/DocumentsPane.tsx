// Lists a case's files. Their content is never shown: a file from the other party can be anything.

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "../../base/input-error.ts";
import { count, truncate, visible } from "../../base/text.ts";
import type { DocumentRow } from "../../evidence/case/views/index.ts";
import { ElementLink } from "../details/ElementLink.tsx";
import { Section } from "../details/Section.tsx";
import type { EmbeddedRow } from "../engine/queries/documents.ts";
import { ask, useQuery } from "../engine/use-query.ts";
import { CoverageMark } from "../inspector/CoverageMark.tsx";
import type { PaneProps } from "../result/pane-props.ts";
import { useRemembered } from "../store/memory.ts";
import { announce } from "../store/store.ts";
import { Button, Hash, keyed, Note, Scroller, saveFile, Table, Text, ToneIcon } from "../ui/index.ts";

const PAGE_SIZE = 50;
const LONGEST_NAME = 200;

export function DocumentsPane({ id }: PaneProps): ReactNode {
  const [documentsPage, setDocumentsPage] = useRemembered(id, "page of documents", 0);
  const [embeddedPage, setEmbeddedPage] = useRemembered(id, "page of embedded files", 0);
  const documents = useQuery("documents", id, documentsPage, PAGE_SIZE);
  const embedded = useQuery("embedded", id, embeddedPage, PAGE_SIZE);
  if (!documents || !embedded) return null;
  return (
    <Scroller label="Documents" className="detail-views">
      <Section title="Documents beside the bundle" {...documents} onChange={setDocumentsPage}>
        {documents.total === 0 ? (
          <p className="muted">No event commits to a document, so no file beside the bundle was checked.</p>
        ) : (
          <Table headings={["Document", "Event", "Outcome"]}>
            {keyed(documents.items, ({ name }) => name).map(([key, row]) => (
              <DocumentLine key={key} row={row} />
            ))}
          </Table>
        )}
      </Section>
      {embedded.total > 0 && (
        <Section title="Files inside the bundle" {...embedded} onChange={setEmbeddedPage}>
          <p className="muted small">
            They come from the other party. Open a saved file with the care that you give an e-mail
            attachment.
          </p>
          <Table headings={["File", "Event", "Protection", "Content"]}>
            {embedded.items.map((row) => (
              <EmbeddedLine key={row.index} id={id} row={row} />
            ))}
          </Table>
        </Section>
      )}
    </Scroller>
  );
}

function DocumentLine({ row }: { row: DocumentRow }): ReactNode {
  const { name, sha256, event, status, outcome, tone, file, coverage } = row;
  return (
    <tr>
      <th scope="row">
        <Text as="p">{truncate(name, LONGEST_NAME) || "(no name)"}</Text>
        {sha256 && <Hash value={sha256} short />}
      </th>
      <EventCell event={event} />
      <td>
        <p className="row">
          <ToneIcon tone={tone} /> {outcome}
        </p>
        {file && <Note>{`${file.name}, ${count(file.bytes, "byte")}`}</Note>}
        {file && status === "differs" && <Hash value={file.sha256} short />}
        {!file && sha256 && <p className="muted small">Ask for it, and drop it on this page.</p>}
        {file && coverage === "none" && <CoverageMark coverage={coverage} spelled />}
      </td>
    </tr>
  );
}

function EmbeddedLine({ id, row }: { id: string; row: EmbeddedRow }): ReactNode {
  const { index, mediaType, size, event, coverage } = row;
  const name = truncate(row.name, LONGEST_NAME);
  return (
    <tr>
      <th scope="row">
        <Text as="p">{name}</Text>
        <Note>
          {[mediaType && truncate(mediaType, LONGEST_NAME), size !== undefined && count(size, "byte")]
            .filter(Boolean)
            .join(", ")}
        </Note>
      </th>
      <EventCell event={event} />
      <td>
        <CoverageMark coverage={coverage} spelled />
      </td>
      <td>
        {size === undefined ? (
          <span className="muted">not valid base64</span>
        ) : (
          <Button aria-label={`Save ${visible(name)}`} onClick={() => saveEmbedded(id, index)}>
            <Download /> Save
          </Button>
        )}
      </td>
    </tr>
  );
}

function EventCell({ event }: Pick<DocumentRow, "event">): ReactNode {
  return (
    <td>
      <ElementLink target={{ key: event.key }}>{event.title}</ElementLink>
      <Note>{event.id}</Note>
    </td>
  );
}

async function saveEmbedded(id: string, index: number): Promise<void> {
  try {
    const { name, bytes } = await ask("embeddedContent", id, index);
    // With its stated type, the browser might open the file in place of saving it.
    saveFile(name, new Uint8Array(bytes), "application/octet-stream");
    announce(`Saved ${name} to your downloads.`);
  } catch (error) {
    announce(`Nothing was saved: ${messageOf(error)}`);
  }
}
