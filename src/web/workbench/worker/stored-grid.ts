// Every row of a table as text, with random access.
import { formatRow, type GridRow } from "../../../table/grid.ts";
import type { Column } from "../../../table/schema/schema.ts";
import type { Table } from "../../../table/table.ts";
import type { GridInfo } from "./protocol.ts";

interface Chunk {
  readonly startIndex: number;
  readonly lines: Uint32Array;
  /** The rows' cells as UTF-8 JSON: a sixth of the memory of arrays, and outside the heap's limit. */
  readonly json: Uint8Array;
}

export class StoredGrid {
  readonly columns: readonly Column[];
  /** The lines that a workbook's filter hides. */
  hiddenLines?: ReadonlySet<number>;
  readonly #chunks: Chunk[] = [];
  readonly #maxLengths: number[];
  #rowCount = 0;
  #lastLine: number;

  private constructor({ schema }: Table) {
    this.columns = schema.columns;
    this.#maxLengths = schema.columns.map(() => 0);
    this.#lastLine = schema.dataLine - 1;
  }

  /** Omits blank rows. */
  static async read(table: Table): Promise<StoredGrid> {
    const grid = new StoredGrid(table);
    for await (const batch of table.readBatches(table.schema)) {
      const rows = batch.lines.map((line, i) => ({ line, cells: formatRow(batch.getRow(i), grid.columns) }));
      grid.#addRows(rows.filter(({ cells }) => cells.some(Boolean)));
      grid.hiddenLines = batch.hiddenLines;
    }
    return grid;
  }

  getInfo(): GridInfo {
    const columns = this.columns.map((column, index) => ({ ...column, maxLength: this.#maxLengths[index] }));
    return { rowCount: this.#rowCount, lastLine: this.#lastLine, columns };
  }

  *listRows(start = 0, end = Infinity): Generator<GridRow> {
    for (const { startIndex, lines, json } of this.#chunks) {
      const [first, last] = [Math.max(start - startIndex, 0), Math.min(end - startIndex, lines.length)];
      if (first >= last) continue;
      const cells: string[][] = JSON.parse(new TextDecoder().decode(json));
      for (let i = first; i < last; i++) yield { line: lines[i], cells: cells[i] };
    }
  }

  /** -1 if no row has `line`. */
  findRowIndex(line: number): number {
    const chunk = this.#chunks.findLast(({ lines }) => lines[0] <= line);
    const offset = chunk?.lines.indexOf(line) ?? -1;
    return chunk && offset >= 0 ? chunk.startIndex + offset : -1;
  }

  #addRows(rows: readonly GridRow[]): void {
    if (rows.length === 0) return;
    const cellsByRow = rows.map(({ cells }) => cells);
    this.#chunks.push({
      startIndex: this.#rowCount,
      lines: new Uint32Array(rows.map(({ line }) => line)),
      json: new TextEncoder().encode(JSON.stringify(cellsByRow)),
    });
    for (const [index, length] of this.#maxLengths.entries())
      this.#maxLengths[index] = cellsByRow.reduce((max, cells) => Math.max(max, cells[index].length), length);
    this.#rowCount += rows.length;
    this.#lastLine = rows[rows.length - 1].line;
  }
}
