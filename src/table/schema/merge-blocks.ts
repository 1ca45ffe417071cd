import { type Block, getFirstLine } from "./block.ts";
import type { SampleRow } from "./sample.ts";
import { isSameShape } from "./shape.ts";

/** Joins a block to the previous one if its header repeats, or could be an invalid row of data. */
export function mergeBlocks(blocks: readonly Block[], rows: readonly SampleRow[]): Block[] {
  const merged: Block[] = [];
  for (const block of blocks) {
    const index = merged.findLastIndex(({ isNested }) => !isNested);
    const previous = merged[index];
    const relation = previous ? relateBlocks(previous, block, rows) : "separate";
    if (relation !== "separate") {
      const [first, last] = [previous.rows[0].line, block.rows[block.rows.length - 1].line];
      const joined =
        relation === "repeated"
          ? [...previous.rows, ...block.rows]
          : rows.filter(({ line }) => line >= first && line <= last);
      merged[index] = { ...previous, rows: joined };
    }
    if (relation === "separate") merged.push(block);
    else if (relation === "nested") merged.push({ ...block, isNested: true });
  }
  return merged;
}

function relateBlocks(
  upper: Block,
  lower: Block,
  rows: readonly SampleRow[],
): "separate" | "repeated" | "continued" | "nested" {
  const lastRow = upper.rows[upper.rows.length - 1];
  const hasRowsBetween = rows.some(({ line }) => line > lastRow.line && line < getFirstLine(lower));
  const names = lower.header?.names;
  if (names && `${names}` === `${upper.header?.names}`) return hasRowsBetween ? "separate" : "repeated";
  const sharedCount = lower.shape.valueIndices.filter((i) => upper.shape.valueIndices.includes(i)).length;
  if (!names && upper.shape.cellCount === lower.shape.cellCount && sharedCount >= 2) return "continued";
  if (!isSameShape(upper.shape, lower.shape)) return "separate";
  if (!names) return "continued";
  const hasDuplicateNames = new Set(lower.shape.valueIndices.map((i) => names[i])).size === 1;
  const isSettings = upper.rows.length <= (upper.header ? 1 : 3) && !hasDuplicateNames;
  return getFirstLine(lower) === lastRow.line + 1 && !isSettings ? "nested" : "separate";
}
