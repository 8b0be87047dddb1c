import { type ReactNode, useMemo, useState } from "react";
import { keysWith, type ValueColumn } from "../../review/queue/columns.ts";
import type { Queue } from "../../review/queue/queue.ts";
import { moneyChoice, summableIn, usualAmountIn } from "../../review/queue/sums.ts";
import { exportAs } from "../review/exporting.ts";
import { closeDialog } from "../store/dialog.ts";
import { FormDialog, SelectField } from "../ui/index.ts";
import { ColumnChoice } from "./ColumnChoice.tsx";

export function QueueCsvDialog({ queue }: { queue: Queue }): ReactNode {
  const [columns, setColumns] = useState(() => keysWith([], queue.columns));
  return (
    <FormDialog
      title="Export the queue"
      submitLabel="Save the CSV"
      onSubmit={() => exportAs("csv", { queueChoice: { columns } }).then(closeDialog)}
    >
      <p>A row for each case, with its decision, cause and disposition.</p>
      <ColumnChoice
        legend="Add these columns"
        columns={queue.columns}
        chosen={columns}
        onChange={setColumns}
      />
    </FormDialog>
  );
}

export function QueueSummaryDialog({ queue }: { queue: Queue }): ReactNode {
  const summable = useMemo(() => summableIn(queue), [queue]);
  const [money, setMoney] = useState(() => moneyChoice(usualAmountIn(queue), queue));
  const [groupBy, setGroupBy] = useState("");
  const [columns, setColumns] = useState<string[]>([]);
  const options = (none: string, some: readonly ValueColumn[]): [string, string][] => [
    ["", none],
    ...some.map(({ key, label, isPrivate }): [string, string] => [
      key,
      isPrivate ? `${label} (private)` : label,
    ]),
  ];
  return (
    <FormDialog
      title="Export the summary"
      submitLabel="Save the summary"
      onSubmit={() => exportAs("summary", { queueChoice: { ...money, groupBy, columns } }).then(closeDialog)}
    >
      <p>
        A page of totals by decision, cause and disposition, and then the cases that need attention. It holds
        only the columns that you choose here.
      </p>
      <SelectField
        label="Also count by"
        value={groupBy}
        options={options("Nothing else", queue.columns)}
        onChange={setGroupBy}
      />
      {summable.length > 0 && (
        <div className="row range">
          <SelectField
            label="Add up"
            value={money.amount}
            options={options("Nothing", summable)}
            onChange={(key) =>
              setMoney(
                moneyChoice(
                  summable.find((column) => column.key === key),
                  queue,
                ),
              )
            }
          />
          {money.amount !== "" && (
            <SelectField
              label="Take the currency from"
              value={money.currency}
              options={options(
                "The amount itself",
                queue.columns.filter((one) => !summable.includes(one)),
              )}
              onChange={(currency) => setMoney({ ...money, currency })}
            />
          )}
        </div>
      )}
      <ColumnChoice
        legend="Show beside each case that needs attention"
        columns={queue.columns.filter(({ key }) => key !== money.amount)}
        chosen={columns}
        onChange={setColumns}
      />
    </FormDialog>
  );
}
