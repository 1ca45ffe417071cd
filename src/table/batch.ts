// The unit in which every source delivers its rows.
import type { Cell } from "./cell.ts";
import type { KnownFormats } from "./values/number-parser.ts";

export interface ColumnBatch {
  /** The line on which each row starts. */
  readonly lines: readonly number[];
  /** The last line of the source that has been consumed, inside the block or not. */
  readonly endLine: number;
  /** The number of cells in each row. Absent if every row has one cell for each column. */
  readonly cellCounts?: readonly number[];
  /** The lines that a workbook's filter hides, in the whole sheet. */
  readonly hiddenLines?: ReadonlySet<number>;
  /** True for the first batch of each file after the first. */
  readonly startsFile?: boolean;
  readonly preparsed?: PreparsedRows;
  getColumn(columnIndex: number): readonly Cell[];
  getRow(rowIndex: number): readonly Cell[];
  /** A faster way to the values of a column, with NaN for each cell that must be parsed. */
  convertNumbers?(columnIndex: number, formats: KnownFormats): Float64Array | undefined;
}

export interface PlainRows {
  /** One array for each numeric column. */
  readonly values: readonly Float64Array[];
  /** 0 for each row that is plain, and has its `values`. */
  readonly flags: Uint8Array;
}

/** The selected cells of a batch, already parsed by another thread. */
export interface PreparsedRows extends PlainRows {
  /** For each row, an index into `groupKeys`, which all the batches of one thread share. */
  readonly groupIds: Int32Array;
  readonly groupKeys: readonly string[];
  /** By index, the cells of the rows that are not plain. */
  readonly rows: ReadonlyMap<number, readonly Cell[]>;
}

export interface Row {
  readonly line: number;
  readonly cells: readonly Cell[];
}

export function getRow(batch: ColumnBatch, rowIndex: number): Row {
  return { line: batch.lines[rowIndex], cells: batch.getRow(rowIndex) };
}

/** A batch over rows. A column is extracted only when it is requested. */
export function createBatch(
  rows: readonly (readonly Cell[])[],
  lines: readonly number[],
  columnCount: number,
  endLine = lines.at(-1) ?? 0,
): ColumnBatch {
  const isRectangular = rows.every((row) => row.length === columnCount);
  return {
    lines,
    endLine,
    cellCounts: isRectangular ? undefined : rows.map((row) => row.length),
    getColumn: (columnIndex) => rows.map((row) => row[columnIndex] ?? ""),
    getRow: (rowIndex) => rows[rowIndex],
  };
}

/** A batch over full columns, with one row on each line. */
export function createColumnBatch(
  getColumn: ColumnBatch["getColumn"],
  columnCount: number,
  firstLine: number,
  rowCount: number,
): ColumnBatch {
  const getRow = (rowIndex: number): Cell[] => {
    const cells: Cell[] = [];
    for (let k = 0; k < columnCount; k++) cells.push(getColumn(k)[rowIndex]);
    return cells;
  };
  return {
    lines: listConsecutiveLines(firstLine, rowCount),
    endLine: firstLine + rowCount - 1,
    getColumn,
    getRow,
  };
}

export function listConsecutiveLines(firstLine: number, count: number): number[] {
  const lines = new Array<number>(count);
  for (let i = 0; i < count; i++) lines[i] = firstLine + i;
  return lines;
}
