import type { ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { count } from "../../base/text.ts";
import { useQuery } from "../engine/use-query.ts";
import { showTab } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { MenuButton, PaneBoundary } from "../ui/index.ts";
import { WhatIfButton } from "../what-if/SimulationBar.tsx";
import type { PaneProps } from "./pane-props.ts";
import { PANES, type Pane } from "./panes.ts";

/** With more than this, a narrow strip gives up the words of "What if". */
const TABS_WITH_ROOM = 6;

export function PaneTabs(props: PaneProps): ReactNode {
  const { overview, row } = props;
  const tab = useStore((state) => state.tab);
  const observed = useQuery("observedFaults", props.id) ?? 0;
  // Until the answer comes the pane stays, so that a step to the next case does not flash the graph.
  const subject = { ...props, hasFiles: useQuery("hasFiles", props.id) ?? true };
  const panes = PANES.filter(
    ({ kinds, when }) => (kinds?.includes(row.kind) ?? true) && (when?.(subject) ?? true),
  );
  const pane = panes.find(({ id }) => id === tab) ?? panes[0];
  if (!pane) return null;
  const isCase = row.kind === "case";
  const underMore = panes.filter((one) => one.underMore?.(subject));
  const tabs = panes.filter((one) => !underMore.includes(one)).concat(underMore.includes(pane) ? pane : []);
  const menuLabel = ({ id, label }: Pane): string =>
    id === "protocol" && observed > 0 ? `${label} (${count(observed, "fault")} observed)` : label;
  return (
    <Tabs className="tabs fill" selectedKey={pane.id} onSelectionChange={(key) => showTab(String(key))}>
      <div className={`tab-bar no-print ${tabs.length > TABS_WITH_ROOM ? "crowded" : ""}`}>
        <TabList aria-label="Views of this result">
          {tabs.map(({ id, label }) => (
            <Tab key={id} id={id}>
              {label}
            </Tab>
          ))}
        </TabList>
        {underMore.length > 0 && (
          <MenuButton
            label="More"
            choices={underMore.map((one) => ({ label: menuLabel(one), action: () => showTab(one.id) }))}
          />
        )}
        <span className="grow" />
        {isCase && !overview.result.simulation && <WhatIfButton />}
      </div>
      <TabPanel key={pane.id} id={pane.id} className="tab-panel fill">
        <PaneBoundary>
          <pane.Component {...props} />
        </PaneBoundary>
      </TabPanel>
    </Tabs>
  );
}
