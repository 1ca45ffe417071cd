// The grid's columns: the line with its checkbox, the table's columns, and the status.
import { computed } from "@preact/signals";
import type { ColDef, Column, ICellRendererComp, ICellRendererParams } from "ag-grid-community";
import type { GridRow } from "../../../table/grid.ts";
import { edits } from "../state/analysis.ts";
import { statusGetter } from "../state/rows.ts";
import { isExcluded, selectedLine, toggleExclusion } from "../state/store.ts";
import type { GridInfo } from "../worker/protocol.ts";

export const LINE_COLUMN_ID = "line";

const CHARACTER_WIDTH = 8.5;
const CELL_PADDING = 26;
const MIN_COLUMN_LENGTH = 8;
/** More than any number needs. */
const MAX_COLUMN_LENGTH = 36;
const CHECKBOX_WIDTH = 26;
const STATUS_WIDTH = 220;
/** In a narrower grid, a pinned status would leave no room for the cells. */
const MIN_WIDTH_TO_PIN_STATUS = 600;

const editedTexts = computed(
  () => new Map(edits.value.map(({ line, column, text }) => [`${line} ${column}`, text])),
);

export function getCellText({ line, cells }: GridRow, column: number): string {
  return editedTexts.value.get(`${line} ${column}`) ?? cells[column] ?? "";
}

/** Whether `row` is past the table, and has no edit yet. */
function isEmptyRow({ line, cells }: GridRow): boolean {
  return cells.length === 0 && !edits.value.some((edit) => edit.line === line);
}

/** The index in the table. Undefined for the line and the status. */
export function getColumnIndex(column: Column): number | undefined {
  const index = Number(column.getColId());
  return Number.isNaN(index) ? undefined : index;
}

export function createColumnDefinitions(
  { columns, lastLine }: GridInfo,
  gridWidth: number,
): ColDef<GridRow>[] {
  const cellColumns = columns.map(({ name, unit, kind, maxLength }, index): ColDef<GridRow> => {
    const headerName = unit ? `${name} (${unit})` : name;
    const length = Math.min(Math.max(maxLength, headerName.length, MIN_COLUMN_LENGTH), MAX_COLUMN_LENGTH);
    return {
      colId: String(index),
      headerName,
      type: kind === "number" ? "rightAligned" : undefined,
      width: computeWidth(length),
      editable: true,
      valueGetter: ({ data }) => data && getCellText(data, index),
      cellClassRules: {
        "is-edited": ({ data }) => !!data && getCellText(data, index) !== (data.cells[index] ?? ""),
      },
    };
  });
  const statusColumn: ColDef<GridRow> = {
    colId: "status",
    headerName: "Status",
    cellClass: "status-cell",
    valueGetter: ({ data }) => data && statusGetter.value(data.line)?.text,
  };
  const cellsWidth = cellColumns.reduce((sum, { width = 0 }) => sum + width, 0);
  const lineWidth = CHECKBOX_WIDTH + computeWidth(String(lastLine).length + 1);
  const isPinned = gridWidth >= MIN_WIDTH_TO_PIN_STATUS && lineWidth + cellsWidth + STATUS_WIDTH > gridWidth;
  const columnDefinitions: ColDef<GridRow>[] = [
    {
      colId: LINE_COLUMN_ID,
      headerName: "Row",
      pinned: "left",
      width: lineWidth,
      resizable: false,
      cellRenderer: LineRenderer,
    },
    ...cellColumns,
    {
      ...statusColumn,
      ...(isPinned ? { pinned: "right", width: STATUS_WIDTH } : { flex: 1, minWidth: STATUS_WIDTH }),
    },
  ];
  return columnDefinitions.map((definition) => ({
    ...definition,
    cellClassRules: { ...definition.cellClassRules, ...ROW_CLASS_RULES },
  }));
}

function computeWidth(length: number): number {
  return Math.ceil(length * CHARACTER_WIDTH + CELL_PADDING);
}

/** Rules for cells, because the library can refresh those without replacing the focused element. */
const ROW_CLASS_RULES: ColDef<GridRow>["cellClassRules"] = {
  "is-selected": ({ data }) => !!data && data.line === selectedLine.value,
  ...Object.fromEntries(
    ["outlier", "skipped", "excluded", "invalid"].map((kind) => [
      `is-${kind}`,
      ({ data }: { data?: GridRow }) => !!data && statusGetter.value(data.line)?.kind === kind,
    ]),
  ),
};

class LineRenderer implements ICellRendererComp<GridRow> {
  readonly #element = Object.assign(document.createElement("span"), { className: "line-cell" });
  readonly #checkbox = Object.assign(document.createElement("input"), { type: "checkbox", tabIndex: -1 });

  init(parameters: ICellRendererParams<GridRow>): void {
    this.refresh(parameters);
  }

  getGui(): HTMLElement {
    return this.#element;
  }

  refresh({ data }: ICellRendererParams<GridRow>): boolean {
    if (!data) return true;
    const { line } = data;
    this.#checkbox.disabled = isEmptyRow(data) && !isExcluded(line);
    this.#checkbox.checked = !isExcluded(line);
    this.#checkbox.onchange = () => toggleExclusion(line);
    if (this.#element.textContent !== String(line)) {
      this.#checkbox.ariaLabel = `Use row ${line}`;
      this.#element.replaceChildren(this.#checkbox, String(line));
    }
    return true;
  }
}
