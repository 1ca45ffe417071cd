// A file as ranges of whole lines, which any thread can read by their index.
import { readSync } from "node:fs";
import { MAX_LINE_LENGTH, normalizeLineEnds } from "../table/text/chunks.ts";
import { wrapError } from "./system-error.ts";

/** Plain data, so it can be sent to a worker. */
export interface RangedFile {
  readonly path: string;
  readonly descriptor: number;
  /** In bytes, like `rangeSize`. */
  readonly size: number;
  readonly rangeSize: number;
  /** One in which the bytes of a line end are never part of another character. */
  readonly encoding: string;
}

const SEARCH_SIZE = 256;
/** A line of more bytes is over the limit in any encoding, so it may be cut. */
const MAX_LINE_SIZE = 5 * MAX_LINE_LENGTH;
const LINE_END = /\n|\r(?=[^\n])/;

let buffer = Buffer.alloc(0);

/** The lines that start in range `index`, each ending in "\n". */
export function readRange(file: RangedFile, index: number): string {
  const start = findLineStart(file, index * file.rangeSize);
  const bytes = readBytes(
    file,
    start,
    Math.max(0, findLineStart(file, (index + 1) * file.rangeSize) - start),
  );
  const text = normalizeLineEnds(new TextDecoder(file.encoding, { ignoreBOM: start > 0 }).decode(bytes));
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

/** The first offset from `offset` on at which a line starts, or the file ends. */
function findLineStart(file: RangedFile, offset: number): number {
  if (offset === 0) return 0;
  const limit = Math.min(file.size, offset + MAX_LINE_SIZE);
  for (let position = offset - 1; position < limit; position += SEARCH_SIZE) {
    // The extra byte shows whether a line feed follows a carriage return.
    const index = readBytes(file, position, SEARCH_SIZE + 1)
      .toString("latin1")
      .search(LINE_END);
    if (index >= 0) return Math.min(limit, position + index + 1);
  }
  return limit;
}

/** Valid until the next call. */
function readBytes({ path, descriptor }: RangedFile, position: number, length: number): Buffer {
  if (buffer.length < length) buffer = Buffer.allocUnsafe(2 * length);
  return buffer.subarray(
    0,
    wrapError(`Cannot read ${path}`, () => readSync(descriptor, buffer, 0, length, position)),
  );
}
