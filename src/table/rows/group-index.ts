// Numbers the groups in the order of their first points.
import { formatCount } from "../../format/text.ts";
import type { ColumnBatch } from "../batch.ts";
import { type Cell, formatCell } from "../cell.ts";
import { createCellError } from "../error.ts";
import { KeyTable } from "./key-table.ts";

export const MAX_GROUP_COUNT = 100_000;
/** What a decoder puts in place of invalid bytes. */
export const REPLACEMENT_CHARACTER = "\uFFFD";
/** V8 copies a shorter substring. */
const MIN_SLICE_LENGTH = 13;
const KEY_SEPARATOR = "\0";

/** From a row of a batch to the index of its group, which it adds if it is new. -1 if a key is blank. */
export type GroupLookup = (rowIndex: number) => number;

export class GroupIndex {
  /** For each group, its value in each of the columns. */
  readonly keys: string[][] = [];
  private readonly indices = new KeyTable();
  private readonly indicesByThread = new Map<readonly string[], number[]>();
  private readonly columnNames: readonly string[];

  constructor(columnNames: readonly string[]) {
    this.columnNames = columnNames;
  }

  createLookup({ lines, preparsed, getColumn }: ColumnBatch, columnIndices: readonly number[]): GroupLookup {
    if (!preparsed) {
      const columns = columnIndices.map(getColumn);
      return (rowIndex) => this.resolveKey(getGroupKey(columns, rowIndex), lines[rowIndex]);
    }
    const { groupIds, groupKeys } = preparsed;
    const known = this.indicesByThread.getOrInsert(groupKeys, []);
    while (known.length < groupKeys.length) known.push(-1);
    return (rowIndex) => {
      const id = groupIds[rowIndex];
      if (known[id] < 0) known[id] = this.resolveKey(groupKeys[id], lines[rowIndex]);
      return known[id];
    };
  }

  private resolveKey(key: string, line: number): number {
    const known = this.indices.findIndex(key);
    if (known >= 0) return known;
    const texts = key.split(KEY_SEPARATOR);
    return texts.includes("") ? -1 : this.findOrAdd(texts, line);
  }

  findOrAdd(texts: readonly string[], line: number): number {
    const key = texts.join(KEY_SEPARATOR).normalize();
    const known = this.indices.findIndex(key);
    if (known >= 0) return known;
    // Two labels that differ only in undecoded characters would become one group.
    const undecoded = texts.findIndex((text) => text.includes(REPLACEMENT_CHARACTER));
    if (undecoded >= 0) {
      const predicate =
        "has bytes that could not be decoded. Give the file's encoding, such as windows-1252.";
      throw createCellError(
        this.columnNames[undecoded],
        { line, cell: texts[undecoded] },
        predicate,
        "encoding",
      );
    }
    if (this.keys.length === MAX_GROUP_COUNT) {
      const predicate = `is one more than the limit of ${formatCount(MAX_GROUP_COUNT)} groups.`;
      throw createCellError(this.columnNames[0], { line, cell: texts[0] }, predicate, "by");
    }
    const copy = copyText(key);
    this.indices.addKey(copy);
    return this.keys.push(copy.split(KEY_SEPARATOR)) - 1;
  }
}

export function getGroupKey(columns: readonly (readonly Cell[])[], rowIndex: number): string {
  let key = formatCell(columns[0][rowIndex]);
  for (let k = 1; k < columns.length; k++) key += KEY_SEPARATOR + formatCell(columns[k][rowIndex]);
  return key;
}

/** A cell is a slice that would keep its whole chunk in memory. */
export function copyText(text: string): string {
  return text.length < MIN_SLICE_LENGTH ? text : JSON.parse(JSON.stringify(text));
}
