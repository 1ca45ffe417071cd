// Chunks of text as column batches.
import { type ColumnBatch, createBatch, listConsecutiveLines, type PreparsedRows } from "../batch.ts";
import { InputError } from "../error.ts";
import type { Schema } from "../schema/schema.ts";
import { splitBySpans } from "./alignment.ts";
import { concatChunks, getLastLine, MAX_LINE_LENGTH, sliceChunk, type TextChunk } from "./chunks.ts";
import { splitFullRows } from "./full-rows.ts";
import { splitRows } from "./split.ts";

/** Splits consecutive chunks. Its only state is a quoted cell that continues in the next chunk. */
export class ChunkParser {
  private readonly schema: Schema;
  private unclosed?: TextChunk;
  /** Once a chunk has started inside a quoted cell, a thread has misread it, and its results are not used. */
  private hasSplitCell = false;

  constructor(schema: Schema) {
    this.schema = schema;
  }

  parse(next: TextChunk, preparsed?: PreparsedRows): ColumnBatch {
    this.hasSplitCell ||= this.unclosed !== undefined;
    const { delimiter = ",", columns, dataLine, lastLine, columnSpans } = this.schema;
    if (preparsed && !this.hasSplitCell && getLastLine(next) <= lastLine)
      return createPreparsedBatch(next, preparsed, this.schema);
    const inBlock = sliceChunk(next, dataLine, lastLine);
    const chunk = this.unclosed ? concatChunks(this.unclosed, inBlock) : inBlock;
    const batch = splitFullRows(chunk, delimiter, columns.length);
    if (batch) return { ...batch, endLine: getLastLine(next) };
    const { rows, lines, quoteError } = splitRows(chunk, delimiter);
    this.unclosed = quoteError && sliceChunk(chunk, quoteError.line);
    if (quoteError?.kind === "malformed" || (this.unclosed?.text.length ?? 0) > MAX_LINE_LENGTH)
      this.finish();
    if (columnSpans && rows.some((row) => row.length < columns.length)) {
      const texts = chunk.text.split("\n");
      for (const [i, row] of rows.entries()) {
        if (row.length < columns.length)
          rows[i] = splitBySpans(texts[lines[i] - chunk.firstLine], columnSpans) ?? row;
      }
    }
    return createBatch(rows, lines, columns.length, getLastLine(next));
  }

  finish(): void {
    if (!this.unclosed) return;
    const line = this.unclosed.firstLine;
    const message = `Line ${line} opens a quote that does not close at the end of a cell. Close or remove it.`;
    throw new InputError(message, undefined, line);
  }
}

/** The chunk is split only if the reader requests cells that `preparsed` lacks. */
function createPreparsedBatch(chunk: TextChunk, preparsed: PreparsedRows, schema: Schema): ColumnBatch {
  let split: ColumnBatch | undefined;
  const getSplit = (): ColumnBatch => {
    split ??= new ChunkParser(schema).parse(chunk);
    return split;
  };
  return {
    lines: listConsecutiveLines(chunk.firstLine, chunk.lineCount),
    endLine: getLastLine(chunk),
    preparsed,
    getColumn: (columnIndex) => getSplit().getColumn(columnIndex),
    getRow: (rowIndex) => preparsed.rows.get(rowIndex) ?? getSplit().getRow(rowIndex),
  };
}
