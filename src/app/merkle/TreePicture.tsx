import { FileText, Link2, Repeat2 } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../../base/text.ts";
import type { TreeNode } from "../../evidence/case/views/tree.ts";
import { Button, Text, ToneIcon } from "../ui/index.ts";
import { BOX_HEIGHT, type Box, layOutTree } from "./tree-layout.ts";

interface Props {
  nodes: readonly TreeNode[];
  onLeaf: (index: number) => void;
}

export function TreePicture({ nodes, onLeaf }: Props): ReactNode {
  const { boxes, width, height } = layOutTree(nodes);
  const keyOf = ({ node }: Box): string => `${node.level} ${node.index}`;
  return (
    <div className="tree" style={{ width, height }} data-testid="merkle-tree">
      <svg width={width} height={height} aria-hidden="true">
        {boxes.map(
          (box) =>
            box.parent && <path key={keyOf(box)} className={box.node.role} d={branch(box, box.parent)} />,
        )}
      </svg>
      {boxes.map((box) => (
        <TreeBox key={keyOf(box)} box={box} onLeaf={onLeaf} />
      ))}
    </div>
  );
}

/** A self-paired node gets two lines, because it goes into its parent twice. */
function branch({ x, y, width, node }: Box, parent: Box): string {
  const middle = (x + width + parent.x) / 2;
  return (node.selfPaired ? [-3, 3] : [0])
    .map(
      (shift) =>
        `M${x + width} ${y + shift}C${middle} ${y + shift} ${middle} ${parent.y + shift} ${parent.x} ${parent.y + shift}`,
    )
    .join("");
}

interface TreeBoxProps {
  box: Box;
  onLeaf: (index: number) => void;
}

function TreeBox({ box: { node, x, y, width, parent }, onLeaf }: TreeBoxProps): ReactNode {
  const { leaf, folded, hash, role, selfPaired, index } = node;
  const shared = {
    style: { left: x, top: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT },
    title: hash,
    "data-role": role,
  };
  const digits = (
    <>
      <code>{hash.slice(0, 6)}</code>
      {selfPaired && <Repeat2 role="img" aria-label="paired with itself" />}
    </>
  );
  if (leaf) {
    const Icon = leaf.kind === "event" ? FileText : Link2;
    return (
      <Button
        {...shared}
        className={`tree-box leaf ${leaf.kind}`}
        aria-pressed={role === "path"}
        onClick={() => onLeaf(index)}
      >
        <Icon role="img" aria-label={leaf.kind === "event" ? "event leaf" : "link leaf"} />
        <Text as="span" className="clipped grow">
          {leaf.label}
        </Text>
        {!leaf.holds && <ToneIcon tone="bad" label="its content no longer gives this hash" />}
        {digits}
      </Button>
    );
  }
  if (folded) {
    return (
      <Button
        {...shared}
        className="tree-box folded"
        title={`Go to the ${count(folded.leaves, "leaf", "leaves")} below ${hash}`}
        onClick={() => onLeaf(folded.firstLeaf)}
      >
        {digits}…
      </Button>
    );
  }
  return (
    <div {...shared} className="tree-box">
      {!parent && <strong>root</strong>}
      {digits}
    </div>
  );
}
