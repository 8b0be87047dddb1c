import { FoldVertical } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import type { Rectangle } from "../../graph/edge-captions.ts";
import { CLOSER_WIDTH } from "../../graph/label.ts";
import type { Drawing, PlacedBox } from "../../graph/layout.ts";
import { Button, IconButton } from "../ui/index.ts";

interface Props {
  drawing: Drawing;
  selected: ReadonlySet<string>;
  onPick: (box: PlacedBox) => void;
  onClose: (box: PlacedBox) => void;
  onFocus: (box: PlacedBox) => void;
}

function styleOf({ x, y, width, height }: Rectangle): CSSProperties {
  return { left: x - width / 2, top: y - height / 2, width, height };
}

/** The words of a drawing, in reading order. The layout has already made their hidden characters visible. */
export function Labels({ drawing: { nodes, edges }, selected, onPick, onClose, onFocus }: Props): ReactNode {
  return (
    <>
      {edges.map(
        ({ key, mark, caption }) =>
          caption && (
            <bdi key={key} dir="ltr" className={`graph-caption ${mark}`} style={styleOf(caption)}>
              {caption.text}
            </bdi>
          ),
      )}
      {nodes
        .toSorted((a, b) => a.y - b.y || a.x - b.x)
        .map((box) => (
          <div key={box.key} className={`graph-box ${box.size > 1 ? "stacked" : ""}`} style={styleOf(box)}>
            <Button
              className={`graph-label ${box.mark} ${box.isNarrow ? "narrow" : ""} ${box.isMinor ? "minor" : ""}`}
              data-key={box.key}
              title={[box.lane, box.opens && "Select to open"].filter(Boolean).join(". ") || undefined}
              aria-pressed={box.opens ? undefined : selected.has(box.key)}
              aria-expanded={box.opens ? false : undefined}
              onClick={() => onPick(box)}
              onFocus={({ target }) => target.matches(":focus-visible") && onFocus(box)}
            >
              {Object.entries(box.label).map(
                ([part, text]) =>
                  text !== "" && (
                    <bdi key={part} dir="ltr" className={part}>
                      {text}
                    </bdi>
                  ),
              )}
            </Button>
            {box.closes && (
              <IconButton
                icon={FoldVertical}
                label={`Stack ${box.label.title} again`}
                title="Stack these again"
                style={{ width: CLOSER_WIDTH }}
                onClick={() => onClose(box)}
              />
            )}
          </div>
        ))}
    </>
  );
}
