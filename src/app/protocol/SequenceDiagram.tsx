import type { ReactNode } from "react";
import { visible } from "../../base/text.ts";
import { lanesOf } from "../../evidence/traffic/index.ts";
import type { ShownConversation } from "../engine/queries/traffic.ts";
import { useQuery } from "../engine/use-query.ts";
import { usePage } from "../store/memory.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Button, Pager, Scroller, Text } from "../ui/index.ts";

const PAGE_SIZE = 30;

export function SequenceDiagram({ id }: { id: string }): ReactNode {
  const [page, setPage] = usePage(id, "sequence");
  const shown = useQuery("conversations", id, page, PAGE_SIZE);
  if (!shown) return null;
  const lanes = lanesOf(shown.items);
  // Two grid columns to a lane, so that an arrow can run from the middle of one to the middle of another.
  const gridTemplateColumns = `repeat(${lanes.length * 2}, minmax(90px, 150px))`;
  return (
    <Scroller label="Sequence diagram" className="reading stack" showing={shown.page}>
      <Pager {...shown} onChange={setPage} />
      <div className="sequence" style={{ gridTemplateColumns }}>
        {lanes.map((lane, index) => (
          <div
            key={lane}
            className="lane"
            style={{ gridColumn: `${index * 2 + 1} / span 2`, gridRow: `1 / span ${shown.items.length + 1}` }}
          >
            <Text as="strong" className="clipped">
              {lane}
            </Text>
          </div>
        ))}
        {shown.items.map((arrow, row) => (
          <SequenceArrow key={arrow.entry} arrow={arrow} row={row + 2} lanes={lanes} />
        ))}
      </div>
    </Scroller>
  );
}

interface SequenceArrowProps {
  arrow: ShownConversation;
  row: number;
  lanes: readonly string[];
}

function SequenceArrow({ arrow, row, lanes }: SequenceArrowProps): ReactNode {
  const selected = useStore(({ selection }) => selection.key === arrow.key);
  const [from, to] = [lanes.indexOf(arrow.from), lanes.indexOf(arrow.to)];
  const gridColumn = `${Math.min(from, to) * 2 + 2} / span ${Math.abs(to - from) * 2 || 1}`;
  return (
    <Button
      className={to < from ? "arrow leftward" : "arrow"}
      style={{ gridColumn, gridRow: row }}
      aria-pressed={selected}
      onClick={() => selectElement(arrow.key)}
    >
      <span className="clipped">
        <span className="muted">{arrow.entry}</span> <Text>{arrow.method}</Text>
        {arrow.observed.length > 0 && <strong className="toned bad"> ✕ {arrow.observed.join(", ")}</strong>}
      </span>
      <span className="shaft" role="img" aria-label={`from ${visible(arrow.from)} to ${visible(arrow.to)}`} />
      <span className={arrow.failed ? "clipped small toned open" : "clipped small muted"}>{arrow.reply}</span>
    </Button>
  );
}
