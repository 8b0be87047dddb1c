import { FileText, Link2, Repeat2 } from "lucide-react";
import type { ReactNode } from "react";
import { count, toUtf8 } from "../../base/text.ts";
import { LEAVES_SHOWN, type PathStep } from "../../evidence/case/views/index.ts";
import { hasSupposedRoot } from "../../report/outcome.ts";
import type { Overview } from "../../views/overview.ts";
import { ask, useQuery } from "../engine/use-query.ts";
import { BytesDialog, BytesLink } from "../inspector/BytesDialog.tsx";
import type { PaneProps } from "../result/pane-props.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Fact, Hash, Pager, Scroller, Text, ToneIcon } from "../ui/index.ts";
import { TreePicture } from "./TreePicture.tsx";

export function MerklePane({ id, overview }: PaneProps): ReactNode {
  const selected = useStore(({ selection }) => selection.leaf ?? selection.key);
  const tree = useQuery("tree", id, selected);
  if (!tree) return null;
  const selectLeaf = async (index: number): Promise<void> =>
    selectElement(await ask("leafKey", id, index), index);
  const followed = tree.nodes.find(({ leaf, role }) => leaf && role === "path")?.leaf;
  return (
    <Scroller label="Merkle tree" className="merkle reading stack">
      <Roots result={overview.result} isAltered={tree.isAltered} />
      <div className="row wrap spread">
        <ul className="bare row wrap leaf-kinds muted small" aria-label="Legend">
          <li className="row tight">
            <FileText /> {count(tree.eventCount, "event leaf", "event leaves")}
          </li>
          <li className="row tight">
            <Link2 /> {count(tree.leafCount - tree.eventCount, "link leaf", "link leaves")}
          </li>
          <li className="row tight">
            <Repeat2 /> paired with itself
          </li>
        </ul>
        <Pager
          page={tree.firstLeaf / LEAVES_SHOWN}
          pageSize={LEAVES_SHOWN}
          total={tree.leafCount}
          onChange={(page) => selectLeaf(page * LEAVES_SHOWN)}
        />
      </div>
      {tree.emptyPreimage ? (
        <p>
          With no leaves, the root is the SHA-256 of <code>{tree.emptyPreimage}</code>.
        </p>
      ) : (
        <div className="scroller">
          <TreePicture nodes={tree.nodes} onLeaf={selectLeaf} />
        </div>
      )}
      {!followed && tree.leafCount > 0 && <p className="muted">Select a leaf to follow it to the root.</p>}
      {followed && <Path leaf={followed.label} steps={tree.path} />}
    </Scroller>
  );
}

function Roots({ result, isAltered }: Pick<Overview, "result"> & { isAltered: boolean }): ReactNode {
  const { computed_root: rebuilt = "", given_root: given, anchored } = result;
  const same = given?.value === rebuilt;
  const despite = isAltered
    ? ", but only because the tree is built from recorded hashes. The content below them is not as it was sealed"
    : anchored
      ? ""
      : ", but the sender's root proves nothing";
  const verdict = !given
    ? "There is no trusted root to compare it with."
    : same
      ? `They are the same${despite}.`
      : "They differ.";
  return (
    <div className="roots stack tight">
      <dl className="details">
        <Fact label="Rebuilt root">
          <Hash value={rebuilt} />
        </Fact>
        {given && (
          <Fact
            label={hasSupposedRoot(result) ? "Supposed root" : anchored ? "Trusted root" : "Sender's root"}
          >
            <Hash value={given.value} />
          </Fact>
        )}
      </dl>
      <p className="row">
        <ToneIcon tone={given && !same ? "bad" : anchored && !isAltered ? "good" : "open"} /> {verdict}
      </p>
    </div>
  );
}

const THROUGH_WORDS: Record<PathStep["through"], string> = {
  left: "on the left of its neighbour",
  right: "on the right of its neighbour",
  both: "paired with itself",
};

function Path({ leaf, steps }: { leaf: string; steps: readonly PathStep[] }): ReactNode {
  if (steps.length === 0) return <p>A single leaf is its own root.</p>;
  return (
    <div className="stack tight">
      <h3>
        From <Text>{leaf}</Text> to the root
      </h3>
      <ol className="path">
        {steps.map((step, index) => (
          <li key={step.hash} data-testid="path-step">
            <div className="row spread">
              <span>
                <Hash value={step.through === "right" ? step.right : step.left} short />,{" "}
                {THROUGH_WORDS[step.through]}, makes these bytes:
              </span>
              <BytesLink
                label={`Step ${index + 1}`}
                dialog={(close) => (
                  <BytesDialog
                    title="Tree node"
                    stem={`node-${step.hash.slice(0, 8)}`}
                    preimage={{ bytes: toUtf8(step.preimage), sha256: step.hash, holdsCredentials: false }}
                    onClose={close}
                  />
                )}
              />
            </div>
            <p className="bytes mono">{step.preimage}</p>
            <p>
              {index === steps.length - 1 ? "Their SHA-256 is the root:" : "SHA-256:"}{" "}
              <Hash value={step.hash} />
            </p>
          </li>
        ))}
      </ol>
    </div>
  );
}
