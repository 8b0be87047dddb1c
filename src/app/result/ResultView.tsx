import type { ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { SIMULATION_ID } from "../../evidence/case/what-if/simulate.ts";
import type { Row, Summary } from "../engine/summary.ts";
import { useQuery } from "../engine/use-query.ts";
import { Inspector } from "../inspector/Inspector.tsx";
import { showTab } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { PaneBoundary } from "../ui/index.ts";
import { SimulationBar, WhatIfButton } from "../what-if/SimulationBar.tsx";
import { Banner } from "./Banner.tsx";
import { PANES } from "./panes.ts";

export function ResultView({ row, summary }: { row: Row; summary: Summary }): ReactNode {
  const simulated = useStore(({ simulation }) => simulation !== undefined);
  const tab = useStore((state) => state.tab);
  const id = simulated ? SIMULATION_ID : row.id;
  const overview = useQuery("overview", id);
  const panes = PANES.filter(
    ({ kinds, when }) => overview && (kinds?.includes(row.kind) ?? true) && (when?.(overview, row) ?? true),
  );
  const pane = panes.find((candidate) => candidate.id === tab) ?? panes[0];
  return (
    <div className={simulated ? "result fill simulated" : "result fill"}>
      {simulated && <SimulationBar changes={overview?.result.simulation ?? []} />}
      {overview && <Banner overview={overview} />}
      {overview && pane && (
        <Tabs className="tabs fill" selectedKey={pane.id} onSelectionChange={(key) => showTab(String(key))}>
          <div className="tab-bar row spread no-print">
            <TabList aria-label="Views of this result">
              {panes.map(({ id: paneId, label }) => (
                <Tab key={paneId} id={paneId}>
                  {label}
                  {paneId === "protocol" && Boolean(row.observed?.length) && (
                    <span className="pill open">{row.observed?.length}</span>
                  )}
                </Tab>
              ))}
            </TabList>
            {row.kind === "case" && !simulated && <WhatIfButton />}
          </div>
          <div className="work">
            <TabPanel key={pane.id} id={pane.id} className="tab-panel fill">
              <PaneBoundary>
                <pane.Component id={id} overview={overview} row={row} summary={summary} />
              </PaneBoundary>
            </TabPanel>
            <PaneBoundary>
              <Inspector id={id} row={row} />
            </PaneBoundary>
          </div>
        </Tabs>
      )}
    </div>
  );
}
