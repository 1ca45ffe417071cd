// The table with its edits as a CSV file, and the options with which the command reads that file.
import type { Job } from "../../../job/job.ts";
import { formatCsv } from "../../../output/csv.ts";
import type { CellEdit, GridRow } from "../../../table/grid.ts";
import { toLineRange } from "../../../table/line-range.ts";
import { deriveFileName, EDITED_TABLE_SUFFIX } from "../model/command.ts";
import { containsLine, formatExclusions } from "../model/exclusions.ts";
import { parseFields } from "../model/fields.ts";
import { LAYOUT_FIELDS } from "../model/project.ts";
import type { CommandInput, FitRequest } from "./protocol.ts";
import type { StoredGrid } from "./stored-grid.ts";

/** The reading options that describe the source file, and so not the CSV file. */
const SOURCE_OPTIONS = [...LAYOUT_FIELDS, "encoding"];
const FIRST_DATA_LINE = 2;
/** The whole text could exceed the maximum length of a string. */
const ROWS_PER_CHUNK = 10_000;

export function* formatEditedTable(grid: StoredGrid, edits: readonly CellEdit[]): Generator<string> {
  const names = grid.columns.map(({ name, unit }) => (unit ? `${name} (${unit})` : name));
  // The byte-order mark makes Excel read UTF-8.
  yield `\uFEFF${formatLines([names])}`;
  const rows: (readonly string[])[] = [];
  for (const { cells } of listEditedRows(grid, edits)) {
    if (rows.length === ROWS_PER_CHUNK) yield formatLines(rows.splice(0));
    rows.push(cells);
  }
  yield formatLines(rows);
}

export function describeEditedInput(
  grid: StoredGrid,
  { source, readOptions, job, edits }: FitRequest,
): CommandInput {
  const ranges = job.exclude?.map(toLineRange) ?? [];
  const rows = ranges.length === 0 ? [].values() : listEditedRows(grid, edits);
  const excluded = rows
    .flatMap(({ line }, index) => (containsLine(ranges, line) ? [toLineRange(FIRST_DATA_LINE + index)] : []))
    .toArray();
  const { exclude }: Pick<Job, "exclude"> = parseFields({ exclude: formatExclusions(excluded) }, [
    "exclude",
  ]).values;
  const cellOptions = Object.entries(readOptions).filter(([name]) => !SOURCE_OPTIONS.includes(name));
  return {
    fileName: deriveFileName(source.name, EDITED_TABLE_SUFFIX),
    readOptions: { ...Object.fromEntries(cellOptions), header: 1 },
    job: { ...job, exclude },
  };
}

/** Omits blank rows, and those that a filter hides, since CSV cannot hide them. */
function* listEditedRows(grid: StoredGrid, edits: readonly CellEdit[]): Generator<GridRow> {
  const editsByLine = Map.groupBy(edits, ({ line }) => line);
  const { lastLine } = grid.getInfo();
  const appendedLines = [...editsByLine.keys()].filter((line) => line > lastLine).sort((a, b) => a - b);
  const appended = appendedLines.map((line) => ({ line, cells: grid.columns.map(() => "") }));
  for (const rows of [grid.listRows(), appended]) {
    for (const { line, cells } of rows) {
      const rowEdits = editsByLine.get(line);
      const edited = cells.map(
        (cell, index) => rowEdits?.find(({ column }) => column === index)?.text ?? cell,
      );
      if (edited.some(Boolean) && !grid.hiddenLines?.has(line)) yield { line, cells: edited };
    }
  }
}

/** One line for each row, so that line numbers follow from row indices. */
function formatLines(rows: readonly (readonly string[])[]): string {
  const singleLine = rows.map((cells) => cells.map((cell) => cell.replace(/[\r\n]+/g, " ")));
  return `${formatCsv(singleLine, /[;\t|#]/)}\n`;
}
