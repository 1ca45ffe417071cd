// The grid's rows: those of the table, then those that edits append, then an empty one.
import type { CellEdit, GridRow } from "../../../table/grid.ts";
import { tableWorker } from "../worker/client.ts";
import type { GridInfo, TableRequest } from "../worker/protocol.ts";

export class RowSource {
  readonly #request: TableRequest;
  readonly #info: GridInfo;

  constructor(request: TableRequest, info: GridInfo) {
    this.#request = request;
    this.#info = info;
  }

  getRowCount(edits: readonly CellEdit[]): number {
    const { rowCount, lastLine } = this.#info;
    return rowCount + edits.reduce((max, { line }) => Math.max(max, line - lastLine), 0) + 1;
  }

  /** Every index past the table has an empty row. */
  async getRows(start: number, end: number): Promise<GridRow[]> {
    const { rowCount, lastLine } = this.#info;
    const rows = await tableWorker.call("getRows", { ...this.#request, start, end });
    return Array.from(
      { length: end - start },
      (_, i) => rows[i] ?? { line: lastLine + 1 + start + i - rowCount, cells: [] },
    );
  }

  /** -1 if no row has `line`. */
  async findRowIndex(line: number): Promise<number> {
    const { rowCount, lastLine } = this.#info;
    return line > lastLine
      ? rowCount + line - lastLine - 1
      : tableWorker.call("findRowIndex", { ...this.#request, line });
  }
}
