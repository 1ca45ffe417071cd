// Holds back the last rows so far, until it is known whether they end the table.
import { getRow, type Row } from "../batch.ts";
import type { PlainRowParser } from "./plain-rows.ts";

/** The rows of a batch from index `start` to `end` − 1. */
export interface RowRange {
  readonly rows: PlainRowParser;
  readonly start: number;
  readonly end: number;
}

export class TailBuffer {
  private readonly capacity: number;
  private readonly entries: { readonly rows: PlainRowParser; readonly index: number }[] = [];

  /** `capacity` is the number of rows to hold. Blank rows are not held. */
  constructor(capacity: number) {
    this.capacity = capacity;
  }

  /** Adds a batch, and returns the rows that are no longer among the last ones, in order. */
  append(rows: PlainRowParser): RowRange[] {
    const lastIndices: number[] = [];
    let bodyEnd = rows.batch.lines.length;
    while (bodyEnd > 0 && lastIndices.length < this.capacity)
      if (!rows.isBlankRow(--bodyEnd)) lastIndices.push(bodyEnd);
    const released: { rows: PlainRowParser; start: number; end: number }[] = [];
    for (const entry of this.entries.splice(0, this.entries.length + lastIndices.length - this.capacity)) {
      const last = released.at(-1);
      if (last?.rows === entry.rows) last.end = entry.index + 1;
      else released.push({ rows: entry.rows, start: entry.index, end: entry.index + 1 });
    }
    for (const index of lastIndices.reverse()) this.entries.push({ rows, index });
    return [...released, { rows, start: 0, end: bodyEnd }];
  }

  drainRows(): Row[] {
    return this.entries.splice(0).map(({ rows, index }) => getRow(rows.batch, index));
  }
}
