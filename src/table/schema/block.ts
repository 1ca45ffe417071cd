import type { Span } from "../text/alignment.ts";
import type { Header } from "./header.ts";
import type { SampleRow } from "./sample.ts";
import type { Shape } from "./shape.ts";

/** Rows of one shape in the sample, with their header. */
export interface Block {
  readonly shape: Shape;
  readonly header?: Header;
  /** From the first row of data to the last, without comments. */
  readonly rows: readonly SampleRow[];
  readonly columnSpans?: readonly Span[];
  /** The first row could be a header or data. */
  readonly isFirstRowAmbiguous?: boolean;
  /** Its header could also be an invalid row of the previous block, which therefore includes it. */
  readonly isNested?: boolean;
}

export function getFirstLine({ header, rows }: Block): number {
  return (header?.stack[0].row ?? rows[0]).line;
}

/** A quoted cell may span several lines. */
export function getEndLine({ line, sourceCells }: SampleRow): number {
  return line + sourceCells.join("").split("\n").length - 1;
}
