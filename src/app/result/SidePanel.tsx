import type { ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { ChecksPanel } from "../checks/ChecksPanel.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { useStore } from "../store/store.ts";
import { PaneBoundary } from "../ui/index.ts";
import type { PaneProps } from "./pane-props.ts";
import { type Side, useSide } from "./use-side.ts";

export function SidePanel({ id, overview, row, hasChecks }: PaneProps & { hasChecks: boolean }): ReactNode {
  const { side, showSide, inspectorRef } = useSide();
  const hasSelection = useStore(({ selection }) => selection.key !== undefined);
  const failures = overview.result.reason_codes.length;
  const inspector = (
    <div ref={inspectorRef} className="selected-panel fill" tabIndex={-1}>
      <PaneBoundary>
        <Inspector id={id} row={row} />
      </PaneBoundary>
      {!hasSelection && (
        <p className="placeholder muted">
          Select an event, a link or a row to read it here. With the keyboard, Enter brings you here and
          Escape takes you back.
        </p>
      )}
    </div>
  );
  if (!hasChecks) return inspector;
  return (
    <Tabs className="tabs fill" selectedKey={side} onSelectionChange={(key) => showSide(key as Side)}>
      <div className="tab-bar no-print">
        <TabList aria-label="Beside the view">
          <Tab id="checks">
            Checks {failures > 0 && side !== "checks" && <span className="pill bad">{failures}</span>}
          </Tab>
          <Tab id="selected">Selected</Tab>
        </TabList>
      </div>
      {/* It stays mounted, so that it keeps its place and the focus can return to a finding. */}
      <TabPanel id="checks" className="tab-panel fill" shouldForceMount>
        <PaneBoundary>
          <ChecksPanel id={id} overview={overview} />
        </PaneBoundary>
      </TabPanel>
      <TabPanel id="selected" className="tab-panel fill" shouldForceMount>
        {inspector}
      </TabPanel>
    </Tabs>
  );
}
