// The fast path for rows that are points and nothing else. Worker threads run it ahead of the reader.
import type { ColumnBatch, PlainRows } from "../batch.ts";
import { type Cell, isBlank, startsComment } from "../cell.ts";
import type { LabelColumn, RowLabels } from "./row-labels.ts";
import type { RowParser } from "./row-parser.ts";

/** The flag of a row that has a cell whose value is not known yet. */
const UNPARSED = 1;
const NOT_PLAIN = 2;

/**
 * For one batch. What leaves the column parsers unchanged is done first, a column at a time. The remaining cells
 * are parsed in order, and only on request: an excluded row must not add to the evidence for a format.
 */
export class PlainRowParser implements PlainRows {
  readonly batch: ColumnBatch;
  readonly values: readonly Float64Array[];
  readonly flags: Uint8Array;
  private readonly parser: RowParser;
  private readonly cells: (readonly Cell[])[] = [];

  constructor(batch: ColumnBatch, parser: RowParser, labels: RowLabels) {
    const { preparsed, lines } = batch;
    this.batch = batch;
    this.parser = parser;
    this.flags = preparsed?.flags ?? new Uint8Array(lines.length);
    this.values = preparsed?.values ?? parser.columns.map((column) => parser.convertColumn(batch, column));
    if (preparsed) return;
    for (const [k, { min, max }] of parser.columns.entries())
      flagOutside(this.values[k], min, max, this.flags);
    this.flagText(labels);
  }

  /** Parses the rows from `start` on, and returns the index of the first that is not plain, or `end`. */
  parseRows(start: number, end: number): number {
    const { flags } = this;
    for (let i = findFlag(flags, start, end); i < end; i = findFlag(flags, i + 1, end)) {
      flags[i] = flags[i] === UNPARSED && this.parseRow(i) ? 0 : NOT_PLAIN;
      if (flags[i] === NOT_PLAIN) return i;
    }
    return end;
  }

  isBlankRow(rowIndex: number): boolean {
    return this.flags[rowIndex] !== 0 && this.batch.getRow(rowIndex).every(isBlank);
  }

  private flagText(labels: RowLabels): void {
    const { batch, parser, flags } = this;
    for (const column of labels.columns) flagLabels(labels, column, batch.getColumn(column.index), flags);
    batch.cellCounts?.forEach((count, i) => {
      if (count !== parser.columnCount && !parser.hasValidCount(batch.getRow(i))) flags[i] = NOT_PLAIN;
    });
  }

  private parseRow(rowIndex: number): boolean {
    const { columns } = this.parser;
    for (let k = 0; k < columns.length; k++) {
      const { index, parser, column, min, max } = columns[k];
      const values = this.values[k];
      if (Number.isNaN(values[rowIndex])) {
        const timeOfDay =
          column.timeOfDayIndex === undefined ? undefined : this.getCell(rowIndex, column.timeOfDayIndex);
        values[rowIndex] = this.parser.parseCell(
          parser,
          this.getCell(rowIndex, index),
          this.batch.lines[rowIndex],
          timeOfDay,
        );
      }
      if (!(values[rowIndex] >= min && values[rowIndex] <= max)) return false;
    }
    return true;
  }

  private getCell(rowIndex: number, columnIndex: number): Cell {
    this.cells[columnIndex] ??= this.batch.getColumn(columnIndex);
    return this.cells[columnIndex][rowIndex];
  }
}

function flagOutside(values: Float64Array, min: number, max: number, flags: Uint8Array): void {
  for (let i = flags.length - 1; i >= 0; i--)
    if (!(values[i] >= min && values[i] <= max)) flags[i] = UNPARSED;
}

function flagLabels(labels: RowLabels, column: LabelColumn, cells: readonly Cell[], flags: Uint8Array): void {
  // A comment in a numeric first column fails to parse, so only a label needs the test.
  const isFirst = column.index === 0;
  for (let i = 0; i < cells.length; i++)
    if ((isFirst && startsComment(cells[i])) || labels.isSuspect(column, cells[i])) flags[i] = NOT_PLAIN;
}

function findFlag(flags: Uint8Array, start: number, end: number): number {
  let index = start;
  while (index < end && flags[index] === 0) index++;
  return index;
}
