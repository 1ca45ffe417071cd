// Each row of a table as CSV: its point, the values computed for it, its status, and its other cells.
import { isAsciiText } from "../format/text.ts";
import type { TableDescription, TableRow } from "../job/description.ts";
import type { JobPoints } from "../job/points.ts";
import { formatTime } from "../table/time.ts";
import { formatCsv } from "./csv.ts";

export interface CsvGroup {
  readonly points: JobPoints;
  /** The computed cells of the point at `index`, joined by commas. */
  formatCells(index: number): string;
}

/** Few enough that the pieces of a chunk are garbage-collected in the young generation. */
const CHUNK_ROW_COUNT = 500;
const NEEDS_NO_ESCAPE = /^(?:-?\d[\d.]*|\w(?:[\w .:/-]*\w)?)?$/;

/** Yields chunks of whole lines. `description.rows` must be present. */
export function* generateRowCsv(
  description: TableDescription,
  computedNames: readonly string[],
  groups: readonly CsvGroup[],
): Generator<string> {
  const { job, schema, columnIndices, rows, skipped } = description;
  const axes = (["x", "y", "z"] as const).flatMap((key) => {
    const axis = description[key];
    return axis ? { ...axis, key, column: columnIndices[key] as number, isLog: job.log?.includes(key) } : [];
  });
  const shownColumns = [
    ...columnIndices.by,
    ...axes.filter(({ isLog }) => !isLog).map(({ column }) => column),
  ];
  const otherColumns = [...schema.columns.keys()].filter((column) => !shownColumns.includes(column));
  const names = [
    "row",
    ...description.byColumns,
    ...axes.map(({ label }) => label),
    ...computedNames,
    "status",
    "reason",
  ];
  for (const column of otherColumns) names.push(findUnusedName(schema.columns[column].name, names));
  // The byte-order mark tells Excel that the file is UTF-8; ASCII needs none.
  const isAscii = names.every(isAsciiText) && skipped.reasons.every(isAsciiText) && rows?.isAscii();
  yield `${isAscii ? "" : "\uFEFF"}${names.map(escapeCell).join(",")}\n`;

  const groupByLine = indexGroupsByLine(groups);
  const nextIndices = new Int32Array(groups.length);
  const formatPoint = ({ line, cells, status }: TableRow): string => {
    if (status !== "fitted") {
      return `${axes.map(({ column, isLog }) => (isLog ? "" : escapeCell(cells[column])))}${",".repeat(computedNames.length)}`;
    }
    const { points, formatCells } = groups[groupByLine[line]];
    const index = nextIndices[groupByLine[line]]++;
    let text = "";
    for (const { key, time } of axes) {
      const value = (points[key] as Float64Array)[index];
      text += `${time ? formatTime(value, time) : value},`;
    }
    return text + formatCells(index);
  };
  let chunk = "";
  let rowCount = 0;
  for (const row of rows ?? []) {
    chunk += `${row.line},`;
    for (const column of columnIndices.by) chunk += `${escapeCell(row.cells[column])},`;
    chunk += `${formatPoint(row)},${row.status},${escapeCell(row.reason)}`;
    for (const column of otherColumns) chunk += `,${escapeCell(row.cells[column])}`;
    chunk += "\n";
    if (++rowCount % CHUNK_ROW_COUNT !== 0) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

function escapeCell(text = ""): string {
  return NEEDS_NO_ESCAPE.test(text) ? text : formatCsv([[text]], /[;\t]/);
}

/** A table may have its own column "residual" or "status". */
function findUnusedName(name: string, usedNames: readonly string[]): string {
  return usedNames.includes(name) ? findUnusedName(`${name} (table)`, usedNames) : name;
}

function indexGroupsByLine(groups: readonly CsvGroup[]): Int32Array {
  const lastLine = groups.reduce((last, { points }) => Math.max(last, points.lines.at(-1) ?? 0), 0);
  const groupByLine = new Int32Array(lastLine + 1);
  for (const [group, { points }] of groups.entries())
    for (const line of points.lines) groupByLine[line] = group;
  return groupByLine;
}
