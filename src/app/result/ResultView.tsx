import type { ReactNode } from "react";
import { Group, Panel, type PanelSize, Separator } from "react-resizable-panels";
import { SIMULATION_ID } from "../../evidence/case/index.ts";
import type { Row, Summary } from "../engine/summary.ts";
import { useQuery } from "../engine/use-query.ts";
import { useStore } from "../store/store.ts";
import { createViewStore } from "../store/view-store.ts";
import { SimulationBar } from "../what-if/SimulationBar.tsx";
import { Banner } from "./Banner.tsx";
import { PaneTabs } from "./PaneTabs.tsx";
import type { PaneProps } from "./pane-props.ts";
import { SidePanel } from "./SidePanel.tsx";

/** In pixels. It is kept here so that the next case opens with the panes as the reviewer left them. */
const side = createViewStore<{ width?: number }>({});

function keepSideWidth({ inPixels }: PanelSize): void {
  if (inPixels > 0) side.setState({ width: inPixels });
}

export function ResultView({ row, summary }: { row: Row; summary: Summary }): ReactNode {
  const simulated = useStore(({ simulation }) => simulation !== undefined);
  const id = simulated ? SIMULATION_ID : row.id;
  const overview = useQuery("overview", id);
  return (
    <div className={simulated ? "result fill simulated" : "result fill"}>
      {simulated && <SimulationBar changes={overview?.result.simulation ?? []} />}
      {overview && <Banner id={id} overview={overview} />}
      {overview && <Panes id={id} overview={overview} row={row} summary={summary} />}
    </div>
  );
}

function Panes(props: PaneProps): ReactNode {
  // Traffic has its checks in its first pane, so only the inspector needs the side.
  const hasChecks = props.row.kind !== "traffic";
  const hasSide = useStore(({ selection }) => hasChecks || selection.key !== undefined);
  return (
    <Group className="work">
      <Panel id="views" className="column" minSize={240}>
        <PaneTabs {...props} />
      </Panel>
      {hasSide && <Separator className="divider no-print" aria-label="Width of the side panel" />}
      {hasSide && (
        <Panel
          id="side"
          className="side column"
          defaultSize={
            side.getState().width ?? Math.max(window.innerWidth < 1200 ? 320 : 360, window.innerWidth / 4)
          }
          minSize={240}
          groupResizeBehavior="preserve-pixel-size"
          onResize={keepSideWidth}
        >
          <SidePanel {...props} hasChecks={hasChecks} />
        </Panel>
      )}
    </Group>
  );
}
