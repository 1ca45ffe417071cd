// Rearranges a table to fit the width of a printed page, so that no number is clipped or wrapped.
import { PRINT_WIDTH } from "../../plot/layout.ts";
import { measureText, SMALL_TEXT } from "../../plot/text.ts";
import type { TextTable } from "../tables/index.ts";
import { CELL_GAP } from "./style.ts";

export type Grid = Pick<TextTable, "head" | "rows" | "labels">;

/** A wider name wraps. */
export const MAX_LABEL_WIDTH = 150;
/** A table with more rows than this is harder to read when transposed. */
const MAX_TRANSPOSED_ROW_COUNT = 4;
const BOLD_WIDTH_FACTOR = 1.1;

/** The table itself if it fits, or its transpose, or parts that each repeat the label columns. */
export function fitTable(table: Grid): Grid[] {
  const parts = splitColumns(table);
  if (parts.length === 1 || table.rows.length > MAX_TRANSPOSED_ROW_COUNT) return parts;
  const transposed = splitColumns(transposeTable(table));
  return transposed.length === 1 ? transposed : parts;
}

function transposeTable({ head, rows, labels }: Grid): Grid {
  return {
    head: [head.slice(0, labels).join(", "), ...rows.map((row) => row.slice(0, labels).join(", "))],
    rows: head.slice(labels).map((name, i) => [name, ...rows.map((row) => row[labels + i])]),
    labels: 1,
  };
}

function splitColumns(table: Grid): Grid[] {
  const { head, rows, labels } = table;
  const widths = head.map((_, column) => measureColumn(table, column));
  const available = PRINT_WIDTH - widths.slice(0, labels).reduce((sum, width) => sum + width, 0);
  const starts = [labels];
  for (let column = labels, used = 0; column < head.length; column++) {
    if (used > 0 && used + widths[column] > available) {
      starts.push(column);
      used = 0;
    }
    used += widths[column];
  }
  return starts.map((start, i) => {
    const selectCells = (row: readonly string[]): string[] => [
      ...row.slice(0, labels),
      ...row.slice(start, starts[i + 1]),
    ];
    return { head: selectCells(head), rows: rows.map(selectCells), labels };
  });
}

/** A heading wraps at its spaces. */
function measureColumn({ head, rows, labels }: Grid, column: number): number {
  let width = 0;
  for (const row of rows) width = Math.max(width, measureText(row[column], SMALL_TEXT));
  for (const word of head[column].split(" "))
    width = Math.max(width, BOLD_WIDTH_FACTOR * measureText(word, SMALL_TEXT));
  return CELL_GAP + (column < labels ? Math.min(width, MAX_LABEL_WIDTH) : width);
}
