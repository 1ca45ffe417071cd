import type { ColumnBatch, PreparsedRows } from "./batch.ts";
import type { Selection } from "./rows/row-reader.ts";
import type { Schema } from "./schema/schema.ts";
import type { Stream } from "./stream.ts";
import type { TextChunk } from "./text/chunks.ts";
import type { FormatOptions } from "./values/column-parser.ts";

/** Bytes that need not fit in memory. */
export interface Source {
  chunks(): Stream<Uint8Array>;
  /** False for a pipe. */
  readonly canRepeat: boolean;
  /** Yields the whole text in order, having read and parsed some of it in other threads. */
  readonly preparse?: (
    schema: Schema,
    request: ReadRequest,
    encoding: string,
  ) => AsyncIterable<PreparsedChunk>;
}

export interface PreparsedChunk {
  readonly chunk: TextChunk;
  readonly preparsed?: PreparsedRows;
}

/** What the reader will take from each batch, as plain data. */
export interface ReadRequest {
  readonly options: FormatOptions;
  readonly selection: Selection;
  readonly columnIndices: readonly number[];
}

export interface Table {
  readonly options: FormatOptions;
  /** The blocks of data in the source. A job selects one by its columns. */
  readonly blocks: readonly Schema[];
  /** The largest of `blocks`. */
  readonly schema: Schema;
  /** For a workbook: all its sheets, and the one that was read. */
  readonly sheets?: readonly string[];
  readonly sheet?: string;
  /** Whether `readBatches` may be called more than once. */
  readonly canRepeat: boolean;
  /** The rows of a block. Given a `request`, a source may leave the other columns empty. */
  readBatches(schema: Schema, request?: ReadRequest): Stream<ColumnBatch>;
  /** For several files: a line's file and its number there, and the notes on the files that have been read. */
  locateLine?(line: number): string;
  listNotes?(): string[];
}
