// Converts the values of a sheet to typed cells.
import { parseCellRef, type Sheet } from "hucre/xlsx";
import { createBatch, listConsecutiveLines } from "../batch.ts";
import { type Cell, isBlank, type TimeCell } from "../cell.ts";
import type { ReadOptions } from "../options.ts";
import { findBlocks } from "../schema/blocks.ts";
import { createSampleRow, getSampleRanges } from "../schema/sample.ts";
import { createSchemas } from "../schema/schema.ts";
import type { Table } from "../types.ts";

const DAY_MILLISECONDS = 86_400_000;
const BATCH_ROW_COUNT = 4096;
/** Quoted text, escapes, and bracketed colours or locales. [h], [m] and [s] are not matched. */
const FORMAT_LITERAL = /"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]/gi;

export function openSheet(sheet: Sheet, is1904: boolean, options: ReadOptions): Table {
  const rows = convertCells(sheet, is1904);
  const hiddenLines = findFilteredLines(sheet);
  const ranges = getSampleRanges(options);
  const sampleRows = ranges
    .flatMap(([first, last]) =>
      rows.slice(first - 1, last).map((cells, i) => createSampleRow(cells, first + i)),
    )
    .filter(({ cells }) => cells.some(Boolean));
  const isComplete = rows.findLastIndex((cells) => !cells.every(isBlank)) < ranges[ranges.length - 1][1];
  return {
    ...createSchemas(
      findBlocks(sampleRows, undefined, options.header),
      { rows: sampleRows, isComplete },
      options,
    ),
    options,
    sheet: sheet.name,
    canRepeat: true,
    *readBatches({ dataLine, lastLine, columns }) {
      const end = Math.min(lastLine, rows.length);
      for (let start = dataLine - 1; start < end; start += BATCH_ROW_COUNT) {
        const slice = rows.slice(start, Math.min(end, start + BATCH_ROW_COUNT));
        const lines = listConsecutiveLines(start + 1, slice.length);
        const isLast = start + BATCH_ROW_COUNT >= end;
        yield { ...createBatch(slice, lines, columns.length, isLast ? rows.length : undefined), hiddenLines };
      }
    },
  };
}

function convertCells({ rows: values, cells: details, merges = [] }: Sheet, is1904: boolean): Cell[][] {
  const rows = values.map((row, rowIndex) =>
    row.map((value, columnIndex): Cell => {
      if (typeof value === "number") return value;
      // A line break inside a cell does not start a row.
      if (value !== null && !(value instanceof Date)) return String(value).replace(/[\r\n]+/g, " ");
      const detail = details?.get(`${rowIndex},${columnIndex}`);
      if (value !== null) return convertDate(value, detail?.style?.numFmt ?? "", is1904);
      return detail?.formula === undefined ? "" : { kind: "formula", formula: detail.formula };
    }),
  );
  // A cell that is merged over several rows applies to each of them.
  for (const { startRow, endRow, startCol } of merges) {
    const cell = rows[startRow]?.[startCol];
    if (cell !== undefined) for (const row of rows.slice(startRow + 1, endRow + 1)) row[startCol] = cell;
  }
  return rows;
}

/** The library returns a `Date` for every date or time format; only the format tells them apart. */
function convertDate(date: Date, numberFormat: string, is1904: boolean): TimeCell {
  const format = numberFormat.replace(FORMAT_LITERAL, "");
  const isElapsed = format.includes("[");
  // The 1900 date system counts a 29 February 1900.
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, +date >= Date.UTC(1900, 2, 1) ? 30 : 31);
  const milliseconds = +date - epoch;
  const isTimeFormat = /[hs]/i.test(format) && !/[dy]/i.test(format);
  // A timestamp may be formatted to show only its time.
  if (!isElapsed && !(isTimeFormat && milliseconds < 366 * DAY_MILLISECONDS))
    return { kind: "date", value: +date / DAY_MILLISECONDS };
  const isClock = !isElapsed && /h/i.test(format) && milliseconds < DAY_MILLISECONDS;
  return { kind: isClock ? "clock" : "duration", value: milliseconds / 1000 };
}

/** The hidden rows in the range of a filter or a table. Other hidden rows, such as a collapsed outline, are data. */
function findFilteredLines({ rowDefs, autoFilter, tables = [] }: Sheet): Set<number> {
  const ranges = [autoFilter, ...tables].flatMap((filter) =>
    filter?.range
      ? [filter.range.split(":").map((reference) => parseCellRef(reference.replaceAll("$", "")).row)]
      : [],
  );
  const lines = new Set<number>();
  for (const [rowIndex, { hidden }] of rowDefs ?? []) {
    if (hidden && ranges.some(([first, last]) => rowIndex > first && rowIndex <= last))
      lines.add(rowIndex + 1);
  }
  return lines;
}
