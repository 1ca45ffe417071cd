// Opens text, bytes or a workbook as a table.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./error.ts";
import type { ReadOptions } from "./options.ts";
import { peekStream, type Stream } from "./stream.ts";
import { openText } from "./text/text-table.ts";

import type { Source, Table } from "./types.ts";

export type { Source, Table };

/** Small enough that a chunk's cells are garbage-collected in the young generation. */
export const CHUNK_SIZE = 1 << 16;
/** The length of the longest signature below. */
const SIGNATURE_SIZE = 4;
const ZIP_SIGNATURE = "PK\x03\x04";
/** Text in these cannot be decoded from the byte after any line feed. */
const UNSPLITTABLE_ENCODING = /^(?:utf-16|iso-2022)/;
const UNSUPPORTED_FORMATS = {
  "\xd0\xcf\x11\xe0": "This is an old or password-protected workbook. Save it as a plain .xlsx or as CSV.",
  "\x1f\x8b": "This file is compressed. Decompress it first, or pipe it through gunzip.",
  PAR1: "This is a Parquet file. Give it to the command under a name that ends in .parquet.",
};

export async function openTable(
  input: string | Uint8Array | Source,
  options: ReadOptions = {},
): Promise<Table> {
  if (typeof input === "string")
    return openText(() => sliceInput(input.replace(/^\uFEFF/, "")), { canRepeat: true }, options);
  const source = input instanceof Uint8Array ? { chunks: () => sliceInput(input), canRepeat: true } : input;
  const leadingBytes: number[] = [];
  const { reopen } = await peekStream(
    source.chunks,
    (chunk) => leadingBytes.push(...chunk.subarray(0, SIGNATURE_SIZE)) >= SIGNATURE_SIZE,
  );
  const signature = String.fromCharCode(...leadingBytes);
  if (signature.startsWith(ZIP_SIGNATURE))
    return (await import("./xlsx/workbook.ts")).openWorkbook(reopen(), options);
  for (const [prefix, message] of Object.entries(UNSUPPORTED_FORMATS)) {
    if (signature.startsWith(prefix)) throw new InputError(message);
  }
  if (options.sheet !== undefined) throw new InputError("Only a workbook has sheets.", "sheet");
  const encoding = getBOMEncoding(Uint8Array.from(leadingBytes)) ?? options.encoding;
  const { canRepeat, preparse }: Source = source;
  const name = new TextDecoder(encoding).encoding;
  const canSplit = preparse && !UNSPLITTABLE_ENCODING.test(name);
  return openText(
    () => decodeChunks(reopen(), new TextDecoder(encoding)),
    { canRepeat, preparse: canSplit ? (schema, request) => preparse(schema, request, name) : undefined },
    options,
  );
}

function* sliceInput<Input extends string | Uint8Array>(input: Input): Generator<Input> {
  for (let start = 0; start < input.length; start += CHUNK_SIZE)
    yield input.slice(start, start + CHUNK_SIZE) as Input;
}

async function* decodeChunks(chunks: Stream<Uint8Array>, decoder: TextDecoder): AsyncGenerator<string> {
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
