// The text of every row of a table, for the outputs that repeat it.
import { isAsciiText } from "../format/text.ts";
import type { ColumnBatch } from "../table/batch.ts";
import { formatRow } from "../table/grid.ts";
import type { LineRange } from "../table/line-range.ts";
import { REPLACEMENT_CHARACTER } from "../table/rows/group-index.ts";
import type { Skipped } from "../table/rows/row-log.ts";
import type { Schema } from "../table/schema/schema.ts";
import type { TableRows } from "./description.ts";

interface StoredBatch {
  readonly lines: Float64Array;
  /** All the cells in one string, which takes a fraction of the memory of an array for each row. */
  readonly text: string;
}

const CELL_SEPARATOR = "\0";

export class RowStore {
  private readonly batches: StoredBatch[] = [];
  private readonly schema: Schema;

  constructor(schema: Schema) {
    this.schema = schema;
  }

  addBatch({ lines, getRow }: ColumnBatch): void {
    const cells: string[] = [];
    for (let i = 0; i < lines.length; i++) {
      for (const cell of formatRow(getRow(i), this.schema.columns))
        cells.push(
          cell.includes(CELL_SEPARATOR) ? cell.replaceAll(CELL_SEPARATOR, REPLACEMENT_CHARACTER) : cell,
        );
    }
    this.batches.push({ lines: Float64Array.from(lines), text: cells.join(CELL_SEPARATOR) });
  }

  /** The rows with a status, so not comments, repeated headers or blank rows. `fittedLines` is ascending. */
  listRows(fittedLines: Float64Array, skipped: Skipped, exclude: readonly LineRange[]): TableRows {
    const { batches } = this;
    const columnCount = this.schema.columns.length;
    return {
      isAscii: () => batches.every(({ text }) => isAsciiText(text)),
      *[Symbol.iterator]() {
        let [fittedIndex, skippedIndex] = [0, 0];
        for (const { lines, text } of batches) {
          const allCells = text.split(CELL_SEPARATOR);
          for (let i = 0; i < lines.length; i++) {
            const line = lines[i];
            const cells = allCells.slice(i * columnCount, (i + 1) * columnCount);
            if (line === fittedLines[fittedIndex]) {
              fittedIndex++;
              yield { line, cells, status: "fitted" };
            } else if (line === skipped.lines[skippedIndex]) {
              yield { line, cells, status: "skipped", reason: skipped.reasons[skippedIndex++] };
            } else if (
              cells.some(Boolean) &&
              exclude.some(([first, last]) => line >= first && line <= last)
            ) {
              yield { line, cells, status: "excluded", reason: "excluded on request" };
            }
          }
        }
      },
    };
  }
}
