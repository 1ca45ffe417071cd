// Describes what was read and fitted, with a note on each decision that a user might not expect.
import { formatCountOf, formatList, quoteText } from "../format/text.ts";
import { formatLineRange } from "../table/line-range.ts";
import { REPLACEMENT_CHARACTER } from "../table/rows/group-index.ts";
import { describeLines, type RowLog, type SkipKind } from "../table/rows/row-log.ts";
import type { Table } from "../table/table.ts";
import { describeTimeScale } from "../table/time.ts";
import type { ColumnParser } from "../table/values/column-parser.ts";
import { TimeParser } from "../table/values/time-parser.ts";
import type { AxisName } from "./columns.ts";
import type { Axis, TableDescription } from "./description.ts";
import { acceptsOption, getMethods, type Job } from "./job.ts";
import type { ReadPlan } from "./plan.ts";
import { convertCoordinate } from "./points.ts";

/** A note, or a falsy value where none applies. */
type OptionalNote = string | false | undefined;

const SKIP_PHRASES: Record<SkipKind, string> = {
  missing: "with a missing value",
  invalid: "with an invalid cell",
  summary: "of summary statistics",
  hidden: "hidden by a filter",
  commented: "commented out",
};

export function describeJob(
  table: Table,
  plan: ReadPlan,
  log: RowLog,
  xParser?: ColumnParser,
): TableDescription {
  const { schema, job, chosen } = plan;
  const byColumns = chosen.by.map((i) => schema.columns[i].name);
  const notes = [
    ...listLayoutNotes(table, plan, log),
    ...listTimeNotes(plan, xParser),
    ...listRowNotes(plan, log),
    ...listPartialOptionNotes(job),
    ...(table.listNotes?.() ?? []),
  ];
  return {
    job,
    schema,
    columnIndices: chosen,
    x: describeAxis(plan, "x", chosen.x),
    y: describeAxis(plan, "y", chosen.y),
    z: chosen.z === undefined ? undefined : describeAxis(plan, "z", chosen.z),
    byColumns,
    by: byColumns.length > 0 ? byColumns.join(", ") : undefined,
    skipped: log.getSkipped(),
    excluded: log.excluded
      .map(({ line, x, y }) => ({
        line,
        x: convertCoordinate(job, "x", x),
        y: convertCoordinate(job, "y", y),
      }))
      .filter(({ x, y }) => Number.isFinite(x + y)),
    notes: notes.filter((note) => typeof note === "string"),
  };
}

function describeAxis({ schema, job }: ReadPlan, axis: AxisName, index: number): Axis {
  const { name, unit } = schema.columns[index];
  const time = axis === "x" ? job.xTime : undefined;
  const label = unit && !time ? `${name} (${unit})` : name;
  return { name, label: job.log?.includes(axis) ? `log10(${label})` : label, time };
}

function listLayoutNotes(
  { sheet = "", sheets = [], options }: Table,
  { schema, chosen }: ReadPlan,
  log: RowLog,
): OptionalNote[] {
  const { headerLine, dataLine, columns } = schema;
  const above = schema.ignoredLines.filter((line) => line < dataLine);
  const below = [...schema.ignoredLines.filter((line) => line > dataLine), ...log.footerLines];
  const names = Object.values(chosen)
    .flat()
    .map((i) => columns[i].name);
  const undecoded = names.find((name) => name.includes(REPLACEMENT_CHARACTER));
  return [
    sheets.length > 1 &&
      options.sheet === undefined &&
      `Read the sheet ${quoteText(sheet)}, of ${formatList(sheets.map(quoteText))}.`,
    above.length > 0 && `Passed over a title, details or units: ${describeLines(above)}.`,
    below.length > 0 && `Passed over what follows the table: ${describeLines(below)}.`,
    headerLine === undefined &&
      options.header === undefined &&
      `Found no header: line ${dataLine} is the first row of data.`,
    undecoded &&
      `The name ${quoteText(undecoded)} could not be decoded. Give the file's encoding (--encoding), such as windows-1252.`,
  ];
}

function listTimeNotes(
  { schema: { columns }, chosen, job: { xTime } }: ReadPlan,
  xParser?: ColumnParser,
): OptionalNote[] {
  if (!xTime) return [];
  const { name, timeOfDayIndex, isMinutesFirst } = columns[chosen.x];
  const rollover = xParser instanceof TimeParser ? xParser.rollover : undefined;
  return [
    `${quoteText(name)} is counted in ${describeTimeScale(xTime)}${xTime.kind === "date" ? " (UTC)" : ""}, so slopes are per ${xTime.unit}.`,
    timeOfDayIndex !== undefined &&
      `Added the times in ${quoteText(columns[timeOfDayIndex].name)} to the dates.`,
    isMinutesFirst === false &&
      `Read ${quoteText(name)} as hours and minutes. For minutes and seconds, put mm:ss in its name.`,
    rollover && `The times pass midnight on line ${rollover.line}, and continue on the next day.`,
  ];
}

function listRowNotes({ selection: { exclude } }: ReadPlan, log: RowLog): OptionalNote[] {
  const skipNotes = [...log.skippedByKind].map(
    ([kind, { count, lines }]) =>
      `Skipped ${formatCountOf(count, "row")} ${SKIP_PHRASES[kind]}${lines.length > 0 ? `: ${describeLines(lines, count)}` : ""}.`,
  );
  const isOneLine = exclude.length === 1 && exclude[0][0] === exclude[0][1];
  return [
    ...skipNotes,
    exclude.length > 0 &&
      `Left out on request: ${isOneLine ? "line" : "lines"} ${formatList(exclude.map(formatLineRange))}.`,
  ];
}

/** Options that apply to some of the job's methods and not to others. */
function listPartialOptionNotes(job: Job): OptionalNote[] {
  return (["weights", "through"] as const).map((name) => {
    const others = getMethods(job).filter((method) => !acceptsOption(method, name));
    return job[name] !== undefined && others.length > 0 && `Fitted without "${name}": ${others.join(", ")}.`;
  });
}
