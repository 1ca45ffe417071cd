// The editable table, on AG Grid. This module is loaded when the table is first shown.
import { effect } from "@preact/signals";
import {
  CellStyleModule,
  createGrid,
  type GridApi,
  type GridOptions,
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  TextEditorModule,
  themeQuartz,
} from "ag-grid-community";
import type { GridRow } from "../../../table/grid.ts";
import { edits } from "../state/analysis.ts";
import { editCells, statusGetter } from "../state/rows.ts";
import { excludedRanges, selectedLine, toggleExclusion } from "../state/store.ts";
import type { GridInfo, TableRequest } from "../worker/protocol.ts";
import { listenToClipboard } from "./clipboard.ts";
import { createColumnDefinitions, getCellText, getColumnIndex, LINE_COLUMN_ID } from "./columns.ts";
import { RowSource } from "./row-source.ts";

const MODULES = [
  CellStyleModule,
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  TextEditorModule,
];
const ROW_HEIGHT = matchMedia("(pointer: coarse)").matches ? 38 : 30;

const THEME = themeQuartz.withParams({
  browserColorScheme: "inherit",
  backgroundColor: "var(--surface)",
  foregroundColor: "var(--ink)",
  accentColor: "var(--focus)",
  borderColor: "var(--rule)",
  headerBackgroundColor: "var(--sunken)",
  rowHoverColor: "var(--paper)",
  fontFamily: "inherit",
  fontSize: 13,
  dataFontSize: 13,
  headerFontWeight: 600,
  cellHorizontalPadding: 10,
  columnBorder: true,
});

/** Shows the table in `container`. Returns a function that removes it. */
export function mountGrid(container: HTMLElement, request: TableRequest, info: GridInfo): () => void {
  const rows = new RowSource(request, info);
  const options = {
    ...createOptions(rows),
    columnDefs: createColumnDefinitions(info, container.clientWidth),
  };
  const api = createGrid(container, options, { modules: MODULES });
  api.setGridAriaProperty("label", "Data");
  const controller = new AbortController();
  listenToClipboard({ api, container, rows, columnCount: info.columns.length }, controller.signal);
  const disposers = [
    effect(() => api.setRowCount(rows.getRowCount(edits.value), true)),
    effect(() => {
      // The column definitions read these.
      void [edits.value, statusGetter.value, excludedRanges.value, selectedLine.value];
      queueMicrotask(() => api.isDestroyed() || api.refreshCells({ force: true }));
    }),
    effect(() => void scrollToLine(api, rows, selectedLine.value)),
  ];
  return () => {
    for (const dispose of disposers) dispose();
    controller.abort();
    api.destroy();
  };
}

function createOptions(rows: RowSource): GridOptions<GridRow> {
  return {
    theme: THEME,
    rowHeight: ROW_HEIGHT,
    headerHeight: ROW_HEIGHT + 4,
    rowModelType: "infinite",
    infiniteInitialRowCount: rows.getRowCount(edits.peek()),
    maxBlocksInCache: 20,
    datasource: {
      getRows({ startRow, endRow, successCallback, failCallback }) {
        rows
          .getRows(startRow, endRow)
          .then((block) => successCallback(block, rows.getRowCount(edits.peek())), failCallback);
      },
    },
    defaultColDef: { sortable: false, cellDataType: false },
    suppressMovableColumns: true,
    animateRows: false,
    // The project holds the edits, so that one history covers cells and settings.
    readOnlyEdit: true,
    stopEditingWhenCellsLoseFocus: true,
    enterNavigatesVerticallyAfterEdit: true,
    // Tab leaves the grid, instead of visiting every cell. The arrow keys move within it.
    tabToNextCell: ({ editing, nextCellPosition }) => (editing && nextCellPosition) || false,
    tabToNextHeader: () => false,
    onCellEditRequest({ data, column, newValue }) {
      const [index, text] = [getColumnIndex(column), String(newValue ?? "").trim()];
      if (index !== undefined && text !== getCellText(data, index))
        editCells([{ line: data.line, column: index, text }]);
    },
    onCellFocused({ api, rowIndex }) {
      const row = rowIndex === null ? undefined : api.getDisplayedRowAtIndex(rowIndex)?.data;
      if (row) selectedLine.value = row.line;
    },
    onCellKeyDown(keyDown) {
      const { data, event } = keyDown;
      const isOnLine = "column" in keyDown && keyDown.column.getColId() === LINE_COLUMN_ID;
      const isToggleKey = event instanceof KeyboardEvent && (event.key === " " || event.key === "Enter");
      // A focused checkbox handles the key itself.
      if (data && isOnLine && isToggleKey && !(event.target instanceof HTMLInputElement))
        toggleExclusion(data.line);
    },
  };
}

async function scrollToLine(api: GridApi<GridRow>, rows: RowSource, line: number | undefined): Promise<void> {
  if (line === undefined) return;
  const index = await rows.findRowIndex(line).catch(() => -1);
  if (api.isDestroyed() || index < 0 || line !== selectedLine.peek()) return;
  if (api.getFocusedCell()?.rowIndex !== index) api.ensureIndexVisible(index, "middle");
}
