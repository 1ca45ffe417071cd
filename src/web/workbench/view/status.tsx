// Why there is no current result: a missing field, an invalid field, invalid data, or work in progress.
import type { JSX } from "preact";
import { formatCountOf } from "../../../format/text.ts";
import { explainMissingAxes } from "../model/columns.ts";
import { type FieldName, getLabel, READ_FIELDS } from "../model/fields.ts";
import type { Problem } from "../model/problem.ts";
import {
  cancelWork,
  getLatest,
  isBlocked,
  parsedJob,
  problems,
  results,
  retryWork,
  schema,
  table,
} from "../state/analysis.ts";
import { excludeLines } from "../state/store.ts";
import { fitWorker, tableWorker } from "../worker/client.ts";
import type { ServiceName } from "../worker/protocol.ts";
import { BlockSelector, hasSeveralBlocks } from "./block-selector.tsx";
import { formatFieldMessage, ProjectField } from "./field.tsx";

const ACTIVITY_LABELS: Partial<Record<ServiceName, string>> = {
  fit: "Fitting",
  drawFigure: "Drawing",
  exportFile: "Exporting",
  writeProject: "Saving",
  writeEditedTable: "Saving",
};

export function Status(): JSX.Element {
  const [problem] = problems.value;
  const missingFields = table.current.value ? parsedJob.value.missingFields : [];
  const isStale = isBlocked.value && getLatest(results) !== undefined;
  return (
    <div class="status" role="status">
      {(problem || missingFields.length > 0) && (
        <div class={problem && problem.kind !== "interrupted" ? "notice is-error" : "notice"}>
          {problem ? <ProblemMessage {...problem} /> : <p>{describeMissingFields(missingFields)}</p>}
          {isStale && <p class="hint">The result below is from before this change.</p>}
        </div>
      )}
    </div>
  );
}

function describeMissingFields(names: readonly FieldName[]): string {
  const lacksAxis = names.includes("x") || names.includes("y");
  const explanation = lacksAxis && schema.value && explainMissingAxes(schema.value);
  if (explanation)
    return `${explanation} Check “How it was read”, or correct the cells and choose the columns.`;
  const labels = names.map((name) => (name === "x" || name === "y" ? name : `“${getLabel(name)}”`));
  return `Choose a column for ${labels.join(" and for ")}.`;
}

/** The message, with the controls that would resolve it. */
function ProblemMessage({ kind, message, settings = [], lines = [] }: Problem): JSX.Element {
  const fields = [...READ_FIELDS, ...parsedJob.value.usedFields].filter((name) => settings.includes(name));
  if (kind === "field") return <p>{fields.length > 0 ? formatFieldMessage(fields[0], message) : message}</p>;
  const renderRemedy = (name: FieldName): JSX.Element =>
    name === "rows" && hasSeveralBlocks() ? (
      <BlockSelector key={name} />
    ) : (
      <ProjectField key={name} name={name} />
    );
  return (
    <>
      <p>{message}</p>
      {fields.filter((name) => name !== "exclude").map(renderRemedy)}
      {lines.length > 0 && settings.includes("exclude") && (
        <button type="button" onClick={() => excludeLines(lines)}>
          Exclude {lines.length === 1 ? `row ${lines[0]}` : `these ${formatCountOf(lines.length, "row")}`}
        </button>
      )}
      {kind === "interrupted" && (
        <button type="button" onClick={retryWork}>
          Run again
        </button>
      )}
    </>
  );
}

export function Progress(): JSX.Element | null {
  const activity = fitWorker.activity.value ?? tableWorker.activity.value;
  if (!activity) return null;
  const { name, fractionRead = 1 } = activity;
  const isReading = fractionRead < 1;
  return (
    <section class="card progress" aria-labelledby="activity">
      <span id="activity">{(!isReading && ACTIVITY_LABELS[name]) || "Reading"}…</span>
      {isReading ? (
        <progress key="determinate" aria-labelledby="activity" value={fractionRead} />
      ) : (
        <progress key="indeterminate" aria-labelledby="activity" />
      )}
      <button type="button" onClick={cancelWork}>
        Cancel
      </button>
    </section>
  );
}
