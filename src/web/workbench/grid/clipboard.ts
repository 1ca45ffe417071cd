// Copy and paste, which the grid's library leaves to its commercial edition.
import type { GridApi } from "ag-grid-community";
import Papa from "papaparse";
import { formatCountOf } from "../../../format/text.ts";
import type { GridRow } from "../../../table/grid.ts";
import { toProblem } from "../model/problem.ts";
import { editCells } from "../state/rows.ts";
import { notice } from "../state/store.ts";
import { getCellText, getColumnIndex } from "./columns.ts";
import type { RowSource } from "./row-source.ts";

interface Target {
  readonly api: GridApi<GridRow>;
  readonly container: HTMLElement;
  readonly rows: RowSource;
  readonly columnCount: number;
}

export function listenToClipboard(target: Target, signal: AbortSignal): void {
  document.addEventListener("copy", (event) => copyCell(event, target), { signal });
  document.addEventListener("paste", (event) => pasteCells(event, target), { signal });
}

function getFocusedCell({ api, container }: Target): { rowIndex: number; column: number } | undefined {
  const cell = container.contains(document.activeElement) ? api.getFocusedCell() : null;
  const column = cell ? getColumnIndex(cell.column) : undefined;
  return cell && column !== undefined ? { rowIndex: cell.rowIndex, column } : undefined;
}

function isEditing({ api }: Target): boolean {
  return api.getEditingCells().length > 0;
}

function copyCell(event: ClipboardEvent, target: Target): void {
  const cell = getFocusedCell(target);
  const row = cell && target.api.getDisplayedRowAtIndex(cell.rowIndex)?.data;
  if (!cell || !row || isEditing(target)) return;
  event.clipboardData?.setData("text/plain", getCellText(row, cell.column));
  event.preventDefault();
}

async function pasteCells(event: ClipboardEvent, target: Target): Promise<void> {
  const cell = getFocusedCell(target);
  const text = event.clipboardData?.getData("text/plain").replace(/\r?\n$/, "");
  if (!cell || !text || (isEditing(target) && !/[\t\r\n]/.test(text))) return;
  event.preventDefault();
  target.api.stopEditing(true);
  const block = Papa.parse<string[]>(text, { delimiter: "\t" }).data;
  const width = block.reduce((max, { length }) => Math.max(max, length), 0);
  const available = target.columnCount - cell.column;
  try {
    if (width > available) {
      const sizes = `${formatCountOf(width, "column")}, and the table has ${available} from this cell on`;
      throw new Error(`Nothing was pasted: the clipboard has ${sizes}.`);
    }
    const rows = await target.rows.getRows(cell.rowIndex, cell.rowIndex + block.length);
    editCells(
      block.flatMap((cells, i) =>
        cells.map((pasted, offset) => ({
          line: rows[i].line,
          column: cell.column + offset,
          text: pasted.trim(),
        })),
      ),
    );
  } catch (error) {
    notice.value = { message: toProblem(error).message, isError: true };
  }
}
