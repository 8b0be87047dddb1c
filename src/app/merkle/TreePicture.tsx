import { FileText, Link2, Repeat2 } from "lucide-react";
import type { ReactNode } from "react";
import { count, visible } from "../../base/text.ts";
import type { Leaf, TreeNode } from "../../evidence/case/views/index.ts";
import { Button, Text, ToneIcon, useReveal } from "../ui/index.ts";
import { BOX_HEIGHT, type Box, layOutTree, lineToParent } from "./tree-layout.ts";

const NARROWEST_LEAF = 170;
const WIDEST_LEAF = 620;

interface Props {
  nodes: readonly TreeNode[];
  onLeaf: (index: number) => void;
}

export function TreePicture({ nodes, onLeaf }: Props): ReactNode {
  const { boxes, width, height } = layOutTree(nodes);
  const keyOf = ({ node }: Box): string => `${node.level} ${node.index}`;
  return (
    <div
      className="tree"
      style={{ minWidth: NARROWEST_LEAF + width, maxWidth: WIDEST_LEAF + width }}
      data-testid="merkle-tree"
    >
      <div className="leaves">
        {boxes.map(
          (box) =>
            box.node.leaf && <LeafBox key={keyOf(box)} box={box} leaf={box.node.leaf} onLeaf={onLeaf} />,
        )}
      </div>
      <div className="branches">
        <svg width={width} height={height} aria-hidden="true">
          {boxes.map((box) => (
            <path key={keyOf(box)} className={box.node.role} d={branch(box)} />
          ))}
        </svg>
        {boxes.map((box) => !box.node.leaf && <BranchBox key={keyOf(box)} box={box} onLeaf={onLeaf} />)}
      </div>
    </div>
  );
}

/** A self-paired node gets two lines, because it goes into its parent twice. */
function branch(box: Box): string | undefined {
  const { parent, node } = box;
  return (
    parent && (node.selfPaired ? [-3, 3] : [0]).map((shift) => lineToParent(box, parent, shift)).join("")
  );
}

interface BoxProps {
  box: Box;
  onLeaf: (index: number) => void;
}

function LeafBox({ box: { node, y }, leaf, onLeaf }: BoxProps & { leaf: Leaf }): ReactNode {
  const { kind, label, detail, faults } = leaf;
  const Icon = kind === "event" ? FileText : Link2;
  return (
    <div ref={useReveal<HTMLDivElement>(node.role === "path")} style={{ top: y - BOX_HEIGHT / 2 }}>
      <Button
        className={`tree-box ${kind}${faults.length > 0 ? " failing" : ""}`}
        style={{ height: BOX_HEIGHT }}
        title={visible(`${label} ${detail}`)}
        data-role={node.role}
        aria-pressed={node.role === "path"}
        onClick={() => onLeaf(node.index)}
      >
        <Icon role="img" aria-label={kind === "event" ? "event leaf" : "link leaf"} />
        <span className="clipped grow">
          <Text>{label}</Text>{" "}
          <Text as="span" className={faults.length > 0 ? "toned bad" : "muted"}>
            {faults.join(", ") || detail}
          </Text>
        </span>
        {faults.length > 0 && <ToneIcon tone="bad" label="fails" />}
        <Digits node={node} />
      </Button>
    </div>
  );
}

function BranchBox({ box: { node, x, y, width, parent }, onLeaf }: BoxProps): ReactNode {
  const { folded, hash, role } = node;
  const shared = {
    style: { left: x, top: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT },
    "data-role": role,
  };
  if (folded) {
    const leaves = count(folded.leaves, "leaf", "leaves");
    return (
      <Button
        {...shared}
        className={folded.firstFailing === undefined ? "tree-box" : "tree-box failing"}
        title={`Go to the ${leaves} below ${hash}`}
        onClick={() => onLeaf(folded.firstFailing ?? folded.firstLeaf)}
      >
        {folded.firstFailing !== undefined && <ToneIcon tone="bad" label="a failure among" />}
        {leaves}
      </Button>
    );
  }
  return (
    <div {...shared} className="tree-box" title={hash}>
      {!parent && <strong>Root</strong>}
      <Digits node={node} />
    </div>
  );
}

function Digits({ node: { hash, selfPaired } }: { node: TreeNode }): ReactNode {
  return (
    <>
      <code>{hash.slice(0, 6)}</code>
      {selfPaired && <Repeat2 role="img" aria-label="paired with itself" />}
    </>
  );
}
