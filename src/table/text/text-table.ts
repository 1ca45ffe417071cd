// Delimited or fixed-width text as a table.
import { InputError } from "../error.ts";
import type { ReadOptions } from "../options.ts";
import type { Block } from "../schema/block.ts";
import { findBlocks } from "../schema/blocks.ts";
import { createSampleRow, getSampleRanges, isRecord, isValue, type SampleRow } from "../schema/sample.ts";
import { createSchemas, type Schema } from "../schema/schema.ts";
import { peekStream, type Stream } from "../stream.ts";
import type { PreparsedChunk, ReadRequest, Source, Table } from "../types.ts";
import { ChunkParser } from "./batches.ts";
import {
  concatChunks,
  getLastLine,
  MAX_LINE_LENGTH,
  sliceChunk,
  splitIntoChunks,
  type TextChunk,
} from "./chunks.ts";
import { isWhitespace, splitRows } from "./split.ts";

/** In order of preference: those that cannot be part of a number come first. */
const DELIMITERS = ["\t", ";", "|", ",", " ", "  "];
const DECLARED_DELIMITER = /^"?sep=(.)"?[,;\t]*\n/i;
/** Unbalanced quotes in a preamble are ignored. More than this many indicate the wrong delimiter. */
const MAX_QUOTE_ERRORS = 10;
/** Whitespace splits at tabs too, and must not win by splitting a few invalid cells. */
const TAB_BONUS = 0.25;
const MAX_SAMPLE_LENGTH = 3 * MAX_LINE_LENGTH;

interface TextSource extends Pick<Source, "canRepeat"> {
  readonly preparse?: (schema: Schema, request: ReadRequest) => AsyncIterable<PreparsedChunk>;
}

export async function openText(
  texts: () => Stream<string>,
  { canRepeat, preparse }: TextSource,
  options: ReadOptions,
): Promise<Table> {
  const ranges = getSampleRanges(options);
  const lastSampledLine = ranges[ranges.length - 1][1];
  const isSampled = (chunk: TextChunk): boolean =>
    ranges.some(([first, last]) => chunk.firstLine <= last + 1 && getLastLine(chunk) >= first);
  let sampleLength = 0;
  let isComplete = true;
  const isEnough = (chunk: TextChunk): boolean => {
    if (getLastLine(chunk) >= (options.rows?.[0] ?? options.header ?? 0)) sampleLength += chunk.text.length;
    isComplete = getLastLine(chunk) <= lastSampledLine && sampleLength <= MAX_SAMPLE_LENGTH;
    return !isComplete;
  };
  const { head, reopen } = await peekStream(() => splitIntoChunks(texts()), isEnough, isSampled);
  if (head.length === 0) throw new InputError("The input is empty.");
  if (head.some(({ text }) => text.includes("\0")))
    throw new InputError(
      "This is not UTF-8 text. Give its encoding, such as utf-16le, or save it as CSV or .xlsx.",
      "encoding",
    );

  const declared = DECLARED_DELIMITER.exec(head[0].text)?.[1];
  const sample = ranges.flatMap(([first, last]) => {
    const parts = head.map((chunk) => sliceChunk(chunk, Math.max(first, declared ? 2 : 1), last));
    const filled = parts.filter(({ lineCount }) => lineCount > 0);
    return filled.length > 0 ? [filled.reduce(concatChunks)] : [];
  });
  const { delimiter, rows, blocks, hasQuoteError } = selectDelimiter(
    sample,
    options.delimiter ?? declared,
    options,
  );
  return {
    ...createSchemas(blocks, { rows, delimiter, isComplete: isComplete && !hasQuoteError }, options),
    options,
    canRepeat,
    async *readBatches(schema, request) {
      const parser = new ChunkParser(schema);
      const chunks = preparse && request ? preparse(schema, request) : wrapChunks(reopen());
      for await (const { chunk, preparsed } of chunks) {
        yield parser.parse(chunk, preparsed);
        if (options.rows && getLastLine(chunk) >= options.rows[1]) break;
      }
      parser.finish();
    },
  };
}

async function* wrapChunks(chunks: AsyncIterable<TextChunk>): AsyncGenerator<PreparsedChunk> {
  for await (const chunk of chunks) yield { chunk };
}

interface Reading {
  readonly delimiter: string;
  readonly rows: readonly SampleRow[];
  readonly blocks: readonly Block[];
  /** Then some lines are missing from `rows`. */
  readonly hasQuoteError: boolean;
}

/** Of the delimiters that give rows of values, the one with a matching header and the least remaining text. */
function selectDelimiter(
  sample: readonly TextChunk[],
  given: string | undefined,
  options: ReadOptions,
): Reading {
  const present = DELIMITERS.filter((delimiter) => sample.some(({ text }) => text.includes(delimiter)));
  const delimiters = given ? [given] : present.length > 0 ? present : [","];
  const splits = delimiters.map((delimiter) => {
    const parts = sample.map((chunk) => splitSample(chunk, delimiter));
    const rows = parts.flatMap((part) => part.rows);
    const hasQuoteError = parts.some((part) => part.hasQuoteError);
    return { delimiter, rows, hasQuoteError, recordCount: rows.filter(isRecord).length };
  });
  const maxRecordCount = Math.max(...splits.map(({ recordCount }) => recordCount));
  const readings = splits
    .filter(({ recordCount }) => 2 * recordCount >= maxRecordCount)
    .map((split) => ({ ...split, blocks: findBlocks(split.rows, split.delimiter, options.header) }));
  const scores = readings.map(
    ({ blocks, delimiter }) => scoreBlocks(blocks) + (delimiter === "\t" ? TAB_BONUS : 0),
  );
  return readings[scores.indexOf(Math.max(...scores))];
}

function scoreBlocks(blocks: readonly Block[]): number {
  const [largest] = blocks.toSorted((p, q) => q.rows.length - p.rows.length);
  if (!largest) return -1;
  const { header, rows, shape } = largest;
  const kinds = rows.flatMap((row) => row.kinds).filter((kind) => kind !== "empty");
  const valueShare = kinds.filter(isValue).length / Math.max(1, kinds.length);
  if (shape.cellCount < 2) return valueShare;
  const hasMatchingHeader = header?.names.length === shape.cellCount && !header.isResplit;
  return 4 + Number(hasMatchingHeader) + Math.round(10 * valueShare) / 10;
}

function splitSample(chunk: TextChunk, delimiter: string): Pick<Reading, "rows" | "hasQuoteError"> {
  const texts = isWhitespace(delimiter) ? chunk.text.split("\n") : [];
  const sampleRows: SampleRow[] = [];
  let remainder = chunk;
  let errorCount = 0;
  for (; errorCount <= MAX_QUOTE_ERRORS; errorCount++) {
    const { rows, lines, quoteError } = splitRows(remainder, delimiter);
    for (const [i, cells] of rows.entries())
      sampleRows.push(createSampleRow(cells, lines[i], texts[lines[i] - chunk.firstLine]));
    if (!quoteError) break;
    remainder = sliceChunk(remainder, quoteError.line + 1);
  }
  return { rows: sampleRows.filter((row) => row.cells.some(Boolean)), hasQuoteError: errorCount > 0 };
}
