// Converts the selected cells of one row to numbers, and says why a row is not a point.
import { quoteText } from "../../format/text.ts";
import type { ColumnBatch, Row } from "../batch.ts";
import { type Cell, formatCell, isBlank, isMissing } from "../cell.ts";
import { describeCell } from "../error.ts";
import type { Column, Schema } from "../schema/schema.ts";
import { type ColumnParser, createColumnParser, type FormatOptions } from "../values/column-parser.ts";
import { NumberParser } from "../values/number-parser.ts";
import { DAY_SECONDS, parseTimeCell, TimeParser } from "../values/time-parser.ts";
import type { RowDefect } from "./row-log.ts";

export interface NumericSelection {
  readonly index: number;
  /** Inclusive. `predicate` describes a value outside it, as "is negative". */
  readonly range?: { readonly min: number; readonly max: number; readonly predicate: string };
  /** Replaces a missing value. */
  readonly defaultValue?: number;
}

export interface ParsedColumn extends NumericSelection {
  readonly column: Column;
  readonly parser: ColumnParser;
  readonly min: number;
  readonly max: number;
  readonly missingReason: string;
}

export interface ParsedRow extends Row {
  /** NaN where a cell is missing or invalid. */
  readonly values: readonly number[];
  readonly defect?: RowDefect;
  readonly missingReason?: string;
  readonly isExcluded?: boolean;
}

const EXPECTED_VALUES: Partial<Record<Column["kind"], string>> = {
  date: "a date such as 2024-01-31",
  clock: "a time such as 14:30:00",
  duration: "a duration such as 1:30:00",
};

export class RowParser {
  readonly columns: readonly ParsedColumn[];
  private readonly schema: Schema;
  private readonly missingTexts: Set<string>;
  private readonly missingNumbers: Set<number>;

  constructor(schema: Schema, options: FormatOptions, selections: readonly NumericSelection[]) {
    this.schema = schema;
    this.columns = selections.map((selection) => {
      const column = schema.columns[selection.index];
      const { min = -Infinity, max = Infinity } = selection.range ?? {};
      const parser = createColumnParser(column, schema, options);
      return {
        ...selection,
        column,
        parser,
        min,
        max,
        missingReason: `${quoteText(column.name)} is missing`,
      };
    });
    const { na = [] } = options;
    this.missingTexts = new Set(na.map((text) => text.toLowerCase()));
    this.missingNumbers = new Set(
      na.map((text) => new NumberParser().parse(text, 0)).filter(Number.isFinite),
    );
  }

  get columnCount(): number {
    return this.schema.columns.length;
  }

  /** NaN if the cell is missing or not a value. `timeOfDay` is the cell in the column's `timeOfDayIndex`. */
  parseCell(parser: ColumnParser, cell: Cell, line: number, timeOfDay?: Cell): number {
    if (this.missingTexts.size > 0 && this.isDeclaredMissing(cell)) return NaN;
    const value = parser.parse(cell, line);
    return timeOfDay === undefined ? value : value + parseTimeCell(timeOfDay) / DAY_SECONDS;
  }

  /** What `parseCell` would give for a column of `batch`, with NaN for each cell that it must still see. */
  convertColumn(batch: ColumnBatch, { index, parser }: ParsedColumn): Float64Array {
    const { missingNumbers } = this;
    const values = parser instanceof NumberParser && batch.convertNumbers?.(index, parser.knownFormats);
    if (!values) return new Float64Array(batch.lines.length).fill(NaN);
    return missingNumbers.size > 0
      ? values.map((value) => (missingNumbers.has(value) ? NaN : value))
      : values;
  }

  parseRow({ line, cells }: Row): ParsedRow {
    let defect = this.findCountDefect(cells, line);
    let missingReason: string | undefined;
    const values = this.columns.map((parsed) => {
      const { index, column, parser, min, max, defaultValue } = parsed;
      const cell = cells[index] ?? "";
      const timeOfDay =
        column.timeOfDayIndex === undefined ? undefined : (cells[column.timeOfDayIndex] ?? "");
      const value = defect?.kind === "count" ? NaN : this.parseCell(parser, cell, line, timeOfDay);
      if (value >= min && value <= max) return value;
      const isAbsent = this.isMissingCell(cell) || (timeOfDay !== undefined && this.isMissingCell(timeOfDay));
      if (isAbsent && defaultValue !== undefined) return defaultValue;
      if (isAbsent) missingReason ??= parsed.missingReason;
      else if (Number.isNaN(value))
        defect ??= createTypeDefect(
          column,
          timeOfDay ? `${formatCell(cell)} ${formatCell(timeOfDay)}` : cell,
          line,
        );
      return value;
    });
    // A value out of range does not matter in a row that is skipped.
    if (missingReason === undefined) defect ??= this.findRangeDefect(cells, values, line);
    return { line, cells, values, defect, missingReason };
  }

  /** Takes the day of the clock times from `other`, which has the same columns. */
  continueFrom(other: RowParser): void {
    for (const [k, { parser }] of this.columns.entries())
      if (parser instanceof TimeParser) parser.continueFrom(other.columns[k].parser as TimeParser);
  }

  /** Whether a row with more or fewer cells than there are columns can still be read by position. */
  hasValidCount(cells: readonly Cell[]): boolean {
    const { columns, shape } = this.schema;
    if (cells.length >= columns.length)
      return cells.every((cell, i) => i < columns.length || isBlank(cell) || !this.schema.delimiter);
    // Spaces leave no trace of an empty cell, so the cells after one would be in the wrong columns.
    return !shape.isWhitespaceDelimited || this.columns.some(({ index }) => !cells[index]);
  }

  private isMissingCell(cell: Cell): boolean {
    return Number.isNaN(cell) || isMissing(formatCell(cell)) || this.isDeclaredMissing(cell);
  }

  private isDeclaredMissing(cell: Cell): boolean {
    if (typeof cell === "number") return this.missingNumbers.has(cell);
    const text = formatCell(cell);
    return (
      this.missingTexts.has(text.toLowerCase()) || this.missingNumbers.has(SCRATCH_PARSER.parse(text, 0))
    );
  }

  private findCountDefect(cells: readonly Cell[], line: number): RowDefect | undefined {
    if (this.hasValidCount(cells)) return undefined;
    const columnCount = this.schema.columns.length;
    const reason = `has ${cells.length} cells, but the table has ${columnCount} columns`;
    const correction =
      cells.length > columnCount
        ? "Put quotes around a cell that contains the delimiter, such as a number with a comma"
        : "Write NA for a missing value";
    const remedy = `${correction}, or give the lines of the table.`;
    return { kind: "count", message: `Line ${line} ${reason}.`, reason, remedy, setting: "rows" };
  }

  private findRangeDefect(
    cells: readonly Cell[],
    values: readonly number[],
    line: number,
  ): RowDefect | undefined {
    const parsed = this.columns.find(({ min, max }, k) => values[k] < min || values[k] > max);
    return (
      parsed?.range &&
      createCellDefect(parsed.column, formatCell(cells[parsed.index]), line, parsed.range.predicate)
    );
  }
}

/** Parses a cell without adding to a column's evidence. */
const SCRATCH_PARSER = new NumberParser();

function createTypeDefect(column: Column, cell: Cell, line: number): RowDefect {
  if (typeof cell !== "object" || cell.kind !== "formula")
    return createCellDefect(
      column,
      formatCell(cell),
      line,
      `is not ${EXPECTED_VALUES[column.kind] ?? "a number"}`,
    );
  return {
    ...createCellDefect(column, formatCell(cell), line, "is a formula with no saved value"),
    cell: undefined,
    remedy: "Open the workbook in a spreadsheet program and save it, or skip such rows.",
    setting: "skipInvalid",
  };
}

function createCellDefect({ name }: Column, cell: string, line: number, predicate: string): RowDefect {
  return {
    kind: predicate,
    cell,
    message: `${describeCell(name, { line, cell })} ${predicate}.`,
    reason: `${quoteText(cell)} in ${quoteText(name)} ${predicate}`,
    remedy: "Correct it, declare it a missing value, exclude its line, or skip all such rows.",
    setting: "na exclude skipInvalid",
  };
}
