import type { ReactNode } from "react";
import { count, formatNumber } from "../../base/text.ts";
import type { Moment } from "../../evidence/case/views/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { CoverageMark } from "../inspector/CoverageMark.tsx";
import type { PaneProps } from "../result/pane-props.ts";
import { usePage } from "../store/memory.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Button, keyed, Pager, Scroller, Table, Text, ToneIcon } from "../ui/index.ts";
import { Marked } from "./FactValue.tsx";

export function TimelinePane({ id }: PaneProps): ReactNode {
  const [at, setAt] = usePage(id, "timeline");
  const timeline = useQuery("timeline", id, at);
  if (!timeline) return null;
  const { items, page, lanes, hasOtherLane, undated } = timeline;
  const columns = hasOtherLane ? [...lanes, "Other organizations"] : lanes;
  return (
    <>
      <div className="toolbar">
        <p className="muted small grow">
          Times and organizations are each record's own word.
          {undated > 0 && ` Left out: ${count(undated, "event")} with no readable time.`}
        </p>
        <Pager {...timeline} onChange={setAt} />
      </div>
      <Scroller key={page} label="Timeline">
        <Table className="data moments" headings={["Date", "Time", ...columns]}>
          {items.map((moment, index) => {
            const startsDay = items[index - 1]?.date !== moment.date;
            return (
              <tr key={moment.key} className={startsDay ? "new-day" : undefined}>
                <td>
                  {startsDay && (
                    <>
                      <strong>{moment.date}</strong>{" "}
                      <span className="muted small word">day {formatNumber(moment.day + 1)}</span>
                    </>
                  )}
                </td>
                <th scope="row">
                  <CoverageMark coverage={moment.coverage} />{" "}
                  <Marked mark={moment.mark}>{moment.clock || "no hour"}</Marked>
                </th>
                {keyed(columns, String).map(([key], lane) => (
                  <td key={key} className="organization">
                    {lane === moment.lane && (
                      <MomentButton moment={moment} sharesLane={lane === lanes.length} />
                    )}
                  </td>
                ))}
              </tr>
            );
          })}
        </Table>
      </Scroller>
    </>
  );
}

function MomentButton({ moment, sharesLane }: { moment: Moment; sharesLane: boolean }): ReactNode {
  const { key, id, typeName, organization, problems, earlierThan } = moment;
  const isLit = useStore(({ selection }) => selection.keys.includes(key));
  return (
    <Button
      className={problems.length > 0 ? "moment bad" : "moment"}
      aria-pressed={isLit}
      onClick={() => selectElement(key)}
    >
      <Text>{typeName}</Text>{" "}
      <Text as="span" className="muted small event-id">
        {sharesLane ? `${id}, ${organization}` : id}
      </Text>
      {problems.length > 0 && (
        <span className="remark toned bad">
          <ToneIcon tone="bad" /> <Text>{problems.join(", ")}</Text>
        </span>
      )}
      {earlierThan !== undefined && (
        <span className="remark toned open">
          Dated before <Text>{earlierThan}</Text>, on which it rests
        </span>
      )}
    </Button>
  );
}
