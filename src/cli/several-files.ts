// Files with the same columns, as one table whose line numbers continue from file to file.
import { formatList } from "../format/text.ts";
import type { ColumnBatch } from "../table/batch.ts";
import { InputError } from "../table/error.ts";
import type { Schema } from "../table/schema/schema.ts";
import { selectBlock } from "../table/schema/select-block.ts";
import type { Table } from "../table/table.ts";

export async function concatTables(
  paths: readonly string[],
  openFile: (index: number) => Promise<Table>,
): Promise<Table> {
  async function withPath<Result>(index: number, action: () => Promise<Result> | Result): Promise<Result> {
    try {
      return await action();
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`${paths[index]}: ${error.message}`, error.setting)
        : error;
    }
  }
  const first = await withPath(0, () => openFile(0));
  /** The number of lines before each file. */
  const offsets = [0];

  async function* readFile(index: number, expected: Schema): AsyncGenerator<ColumnBatch> {
    if (index === 0) return yield* first.readBatches(expected);
    const table = await withPath(index, () => openFile(index));
    const blocks = table.blocks.filter((block) => getSignature(block) === getSignature(expected));
    if (blocks.length === 0)
      throw new InputError(
        `${paths[index]} differs from ${paths[0]} in its columns, their order or its delimiter.`,
      );
    yield* table.readBatches(await withPath(index, () => selectBlock(blocks)));
  }

  return {
    ...first,
    async *readBatches(schema) {
      let endLine = 0;
      for (const index of paths.keys()) {
        offsets[index] = endLine;
        let startsFile = index > 0;
        for await (const batch of readFile(index, schema)) {
          const shifted = shiftLines(batch, offsets[index]);
          yield { ...shifted, startsFile };
          startsFile = false;
          endLine = shifted.endLine;
        }
      }
    },
    locateLine(line) {
      const index = offsets.findLastIndex((offset) => offset < line);
      return `line ${line - offsets[index]} of ${paths[index]}`;
    },
    listNotes() {
      const starts = paths.map((path, i) => `${path} from ${offsets[i] + 1}`);
      return [`Line numbers run on through the files: ${formatList(starts)}.`];
    },
  };
}

function shiftLines(batch: ColumnBatch, offset: number): ColumnBatch {
  const shift = (line: number): number => line + offset;
  const hiddenLines = batch.hiddenLines && new Set(batch.hiddenLines.values().map(shift));
  return { ...batch, lines: batch.lines.map(shift), endLine: shift(batch.endLine), hiddenLines };
}

function getSignature({ delimiter, columns }: Schema): string {
  return JSON.stringify([delimiter, columns.map(({ name, unit }) => [name, unit])]);
}
