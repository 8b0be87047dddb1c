import { type ReactNode, useState } from "react";
import { unique } from "../../base/collections.ts";
import { formatNumber } from "../../base/text.ts";
import type { Field, Section } from "../../views/inspection.ts";
import { Lines, Marked } from "../facts/FactValue.tsx";
import { Note, Text } from "../ui/index.ts";
import { FieldEditButton } from "../what-if/EditButtons.tsx";
import { CoverageMark } from "./CoverageMark.tsx";

interface Props {
  section: Section;
  /** The element's key, while its fields may be changed on a what-if copy. */
  editableKey?: string;
}

export function FieldSection({ section, editableKey }: Props): ReactNode {
  const action = (field: Field): ReactNode =>
    editableKey !== undefined && (
      <FieldEditButton elementKey={editableKey} section={section.id} field={field} />
    );
  return (
    <div className="stack tight" data-section={section.id}>
      <h4>{section.title}</h4>
      <Note>{section.note}</Note>
      <p className="row wrap small">
        {unique(section.fields.map(({ coverage }) => coverage)).map((coverage) => (
          <CoverageMark key={coverage} coverage={coverage} spelled />
        ))}
      </p>
      <FieldList fields={section.fields} more={section.more} action={action} />
    </div>
  );
}

interface WithAction {
  action: (field: Field) => ReactNode;
}

function FieldList({ fields, more, action }: Pick<Section, "fields" | "more"> & WithAction): ReactNode {
  return (
    <ul className="bare fields">
      {fields.map((field) => (
        <FieldItem key={String(field.path.at(-1))} field={field} action={action} />
      ))}
      {more !== undefined && <li className="muted">and {formatNumber(more)} more: see the exact bytes</li>}
    </ul>
  );
}

function FieldItem({ field, action }: { field: Field } & WithAction): ReactNode {
  const { path, coverage, children, value = "", isString, mark } = field;
  // A value starts expanded if parts of it are marked or covered, so that they are visible.
  const [open, setOpen] = useState(
    holdsMark(field) ||
      coverage === "partly" ||
      (children !== undefined && children.length <= 2 && typeof path.at(-1) === "number") ||
      (children?.length === 1 && path.length > 1) ||
      path.at(-1) === "payload" ||
      path.at(-1) === "data",
  );
  const name = (
    <Text as="span" className="field-name">
      {String(path.at(-1) ?? "value")}
    </Text>
  );
  return (
    <li data-field={path.join(".")}>
      {children ? (
        <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>
            <CoverageMark coverage={coverage} /> <Marked mark={mark}>{name}</Marked>
          </summary>
          {open && <FieldList fields={children} more={field.more} action={action} />}
        </details>
      ) : (
        <div className="leaf-field with-icon top">
          <CoverageMark coverage={coverage} />
          <span className="grow">
            {name}{" "}
            <Marked mark={mark}>
              <code className={isString ? "string" : undefined}>
                <Lines text={value} />
              </code>
            </Marked>
          </span>
          {action(field)}
        </div>
      )}
    </li>
  );
}

function holdsMark({ children = [] }: Field): boolean {
  return children.some((child) => child.mark || holdsMark(child));
}
