// A block as text cells, for display and editing.
import { createBatch } from "./batch.ts";
import { type Cell, formatCell } from "./cell.ts";
import { inferFormat } from "./schema/columns.ts";
import { createSampleRow, type SampleRow } from "./schema/sample.ts";
import type { Column } from "./schema/schema.ts";
import type { Table } from "./table.ts";

export interface GridRow {
  readonly line: number;
  /** One for each column. */
  readonly cells: readonly string[];
}

export interface CellEdit {
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

export function formatRow(cells: readonly Cell[], columns: readonly Column[]): string[] {
  return columns.map((_, i) => formatCell(cells[i]));
}

/** The table's `schema` block with `edits` applied. An edit below its last row appends a row. */
export function applyEdits(table: Table, edits: readonly CellEdit[]): Table {
  const editsByLine = Map.groupBy(edits, ({ line }) => line);
  const { columns, sampleRows } = table.schema;
  const editRow = (cells: readonly Cell[], line: number): readonly Cell[] => {
    const rowEdits = editsByLine.get(line);
    if (!rowEdits) return cells;
    const edited = columns.map((_, i) => cells[i] ?? "");
    for (const { column, text } of rowEdits) edited[column] = text;
    return edited;
  };
  const listAppendedLines = (lastLine: number): number[] =>
    [...editsByLine.keys()].filter((line) => line > lastLine).sort((p, q) => p - q);

  // An edit may change the kind or the format of a column.
  const editSampleRow = (row: SampleRow): SampleRow =>
    editsByLine.has(row.line) ? createSampleRow(editRow(row.sourceCells, row.line), row.line) : row;
  const isSampledWhole = Number.isFinite(table.schema.lastLine);
  const appended = isSampledWhole ? listAppendedLines(table.schema.lastLine) : [];
  const editedRows = [...sampleRows, ...appended.map((line) => createSampleRow([], line))].map(editSampleRow);
  const editedColumns = columns.map((column, i) => ({
    ...column,
    ...inferFormat(editedRows, i, `${column.name} ${column.unit ?? ""}`),
  }));
  const schema = { ...table.schema, columns: editedColumns, sampleRows: editedRows };
  return {
    ...table,
    schema,
    blocks: [schema],
    async *readBatches() {
      let lastLine = 0;
      let endLine = 0;
      for await (const batch of table.readBatches(table.schema)) {
        const { lines } = batch;
        lastLine = lines.at(-1) ?? lastLine;
        endLine = batch.endLine;
        if (!lines.some((line) => editsByLine.has(line))) yield batch;
        else
          yield {
            hiddenLines: batch.hiddenLines,
            ...createBatch(
              lines.map((line, i) => editRow(batch.getRow(i), line)),
              lines,
              columns.length,
              endLine,
            ),
          };
      }
      const lines = listAppendedLines(lastLine);
      yield createBatch(
        lines.map((line) => editRow([], line)),
        lines,
        columns.length,
        Math.max(endLine, lines.at(-1) ?? 0),
      );
    },
  };
}
