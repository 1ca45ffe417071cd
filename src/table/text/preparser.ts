// Parses the plain rows of a chunk, in any thread. Every other decision is left to the reader, which sees the
// chunks in order, so the result does not depend on the number of threads.
import type { ColumnBatch, PreparsedRows } from "../batch.ts";
import type { Cell } from "../cell.ts";
import { InputError } from "../error.ts";
import { copyText, getGroupKey } from "../rows/group-index.ts";
import { KeyTable } from "../rows/key-table.ts";
import { PlainRowParser } from "../rows/plain-rows.ts";
import { RowLabels } from "../rows/row-labels.ts";
import { RowParser } from "../rows/row-parser.ts";
import type { Schema } from "../schema/schema.ts";
import type { ReadRequest } from "../types.ts";
import { DateParser } from "../values/date-parser.ts";
import { NumberParser } from "../values/number-parser.ts";
import { ChunkParser } from "./batches.ts";
import { createChunk } from "./chunks.ts";

/** `groupKeys` has only the keys that are new in this chunk. Undefined if the reader must parse the chunk itself. */
export type PreparseResult = PreparsedRows | undefined;

export class Preparser {
  private readonly schema: Schema;
  private readonly groupIndices: readonly number[];
  private readonly parser: RowParser;
  private readonly labels: RowLabels;
  private readonly keyTable = new KeyTable();

  constructor(schema: Schema, { options, selection }: ReadRequest) {
    this.schema = schema;
    this.groupIndices = selection.groupIndices;
    this.parser = new RowParser(schema, options, selection.numeric);
    this.labels = new RowLabels(
      schema,
      selection.numeric.map(({ index }) => index),
    );
  }

  /** Clock times, dates such as 01/02/24 and excluded rows make a cell's effect depend on the rows before it. */
  isApplicable({ selection }: ReadRequest): boolean {
    for (const row of this.schema.sampleRows)
      this.parser.parseRow({ line: row.line, cells: row.sourceCells });
    return selection.exclude.length === 0 && !Number.isNaN(this.countFormats());
  }

  /** `readText` gives whole lines, none of which is above the block. Their numbers need not be known. */
  parse(readText: () => string): PreparseResult {
    const batch = this.splitText(readText);
    if (!batch) return undefined;
    const rowCount = batch.lines.length;
    const formatCount = this.countFormats();
    const plainRows = new PlainRowParser(batch, this.parser, this.labels);
    const rows = new Map<number, readonly Cell[]>();
    for (let i = plainRows.parseRows(0, rowCount); i < rowCount; i = plainRows.parseRows(i + 1, rowCount))
      rows.set(i, batch.getRow(i));
    // The reader must see the first cell in each format.
    if (this.countFormats() !== formatCount) return undefined;
    return { values: plainRows.values, flags: plainRows.flags, rows, ...this.numberGroups(batch) };
  }

  /** Undefined unless each line is one row. The reader reports any error, when it reads the text itself. */
  private splitText(readText: () => string): ColumnBatch | undefined {
    try {
      const chunk = createChunk(readText(), this.schema.dataLine);
      const batch = new ChunkParser(this.schema).parse(chunk);
      return batch.lines.length === chunk.lineCount ? batch : undefined;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** The number of formats seen so far. NaN if a column's parser needs to see every cell. */
  private countFormats(): number {
    return this.parser.columns.reduce((count, { parser }) => {
      if (parser instanceof NumberParser) return count + parser.formatCount;
      return parser instanceof DateParser && !parser.firstUnordered && !parser.firstShortYear ? count : NaN;
    }, 0);
  }

  private numberGroups(batch: ColumnBatch): Pick<PreparsedRows, "groupIds" | "groupKeys"> {
    const columns = this.groupIndices.map((index) => batch.getColumn(index));
    const groupIds = new Int32Array(columns.length > 0 ? batch.lines.length : 0);
    const knownCount = this.keyTable.keys.length;
    this.writeGroupIds(columns, groupIds);
    return { groupIds, groupKeys: this.keyTable.keys.slice(knownCount) };
  }

  private writeGroupIds(columns: readonly (readonly Cell[])[], groupIds: Int32Array): void {
    for (let i = 0, count = groupIds.length; i < count; i++) {
      const key = getGroupKey(columns, i);
      const id = this.keyTable.findIndex(key);
      groupIds[i] = id < 0 ? this.keyTable.addKey(copyText(key)) : id;
    }
  }
}
