// The open table: its name, the project's commands, and how the table was read.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { formatCountOf } from "../../../format/text.ts";
import type { Schema } from "../../../table/schema/schema.ts";
import { type FieldName, getLabel, READ_FIELDS } from "../model/fields.ts";
import type { Source } from "../model/project.ts";
import { fields, schema, sheets } from "../state/analysis.ts";
import { saveProject } from "../state/exports.ts";
import { closeTable, openFile } from "../state/opening.ts";
import { isTooLargeToKeep } from "../state/persistence.ts";
import { redo, redoAction, undo, undoAction } from "../state/store.ts";
import { BlockSelector, hasSeveralBlocks } from "./block-selector.tsx";
import { getValueLabel } from "./choices.ts";
import { Disclosure, FileButton } from "./controls.tsx";
import { findFieldProblem, ProjectField } from "./field.tsx";

const TEXT_ONLY_FIELDS: readonly FieldName[] = ["delimiter", "encoding"];
const DELIMITER_NAMES: Partial<Record<string, string>> = { "\t": "tab", " ": "space" };

export function ProjectHeader({ source }: { source: Source }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that opened the table is gone, so focus and scroll position start again here.
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  const sheetCount = sheets.value.length;
  const readFields = READ_FIELDS.filter(
    (name) => name !== "sheet" && !(sheetCount > 0 && TEXT_ONLY_FIELDS.includes(name)),
  );
  const facts = [
    ...(schema.value ? describeSchema(schema.value) : []),
    ...readFields.filter((name) => fields.value[name]).map((name) => `${getLabel(name).toLowerCase()} set`),
  ];
  return (
    <div class="project-header">
      <h1 ref={heading} tabIndex={-1}>
        {source.name} {source.origin === "sample" && <span class="badge">Synthetic data</span>}
      </h1>
      <div class="commands">
        <HistoryButton label="Undo" action={undoAction.value} onClick={undo} />
        <HistoryButton label="Redo" action={redoAction.value} onClick={redo} />
        <FileButton onChoose={openFile}>Open…</FileButton>
        <button type="button" onClick={saveProject}>
          Save project
        </button>
        <button type="button" onClick={closeTable}>
          New table
        </button>
      </div>
      <div class="reading">
        {sheetCount > 1 && <ProjectField name="sheet" />}
        {hasSeveralBlocks() && <BlockSelector />}
        <Disclosure
          title="How it was read"
          hint={facts.join(" · ")}
          shouldOpen={readFields.some(findFieldProblem)}
        >
          <div class="card fields">
            {readFields.map((name) => (
              <ProjectField key={name} name={name} />
            ))}
          </div>
        </Disclosure>
        {isTooLargeToKeep.value && (
          <p class="hint">
            This tab cannot keep the table through a reload. Save the project before you leave.
          </p>
        )}
      </div>
    </div>
  );
}

function HistoryButton({
  label,
  action,
  onClick,
}: {
  label: string;
  action?: string;
  onClick(): void;
}): JSX.Element {
  // A `disabled` button would lose the keyboard focus at the end of the history.
  return (
    <button
      type="button"
      class="quiet"
      aria-disabled={action === undefined}
      title={action && `${label}: ${action}`}
      onClick={onClick}
    >
      {label}
    </button>
  );
}

function describeSchema({ columns, delimiter, headerLine }: Schema): string[] {
  const delimiterName = delimiter && getValueLabel("delimiter", DELIMITER_NAMES[delimiter] ?? delimiter);
  return [
    formatCountOf(columns.length, "column"),
    ...(delimiterName ? [`split at ${delimiterName.toLowerCase()}`] : []),
    headerLine === undefined ? "no header" : `names on line ${headerLine}`,
    ...(columns.some(({ decimal }) => decimal === ",") ? ["decimal commas"] : []),
  ];
}
