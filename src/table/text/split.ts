// Splits any lines into cells, with Papa Parse.
import Papa from "papaparse";
import { listConsecutiveLines } from "../batch.ts";
import type { TextChunk } from "./chunks.ts";

export interface SplitRows {
  /** Not yet trimmed. */
  readonly rows: string[][];
  /** The line on which each row starts. */
  readonly lines: readonly number[];
  /** The rows stop before this line, where a quote opens and is `"unclosed"` so far, or is `"malformed"`. */
  readonly quoteError?: { readonly line: number; readonly kind: "unclosed" | "malformed" };
}

/** The closing quote may be in the next chunk. */
const QUOTED_CELL = '"[^"]*(?:""[^"]*)*"?';

/** The delimiter " " is any run of blanks. "  " is a run of two or more, so a cell may contain single spaces. */
export function isWhitespace(delimiter: string | undefined): boolean {
  return delimiter?.[0] === " ";
}

export function splitRows(chunk: TextChunk, delimiter: string): SplitRows {
  return splitAnyRows(...normalizeDelimiter(chunk.text, delimiter), chunk.firstLine);
}

export function normalizeDelimiter(text: string, delimiter: string): [text: string, delimiter: string] {
  return isWhitespace(delimiter) ? [convertToTabs(text, delimiter), "\t"] : [text, delimiter];
}

function convertToTabs(text: string, delimiter: string): string {
  const gap = delimiter === " " ? /[ \t]+/g : /[ \t]{2,}|\t/g;
  // Fortran fills a field that overflows with asterisks, which leaves no gap before it.
  const separated = text.includes("***") ? text.replace(/(?<=\d)(?=\*{3})/g, "\t") : text;
  const converted = text.includes('"')
    ? separated.replace(
        new RegExp(`(?<!\\S)(${QUOTED_CELL})|${gap.source}`, "g"),
        (_, quoted) => quoted ?? "\t",
      )
    : separated.replace(gap, "\t");
  return converted.replace(/^[ \t]|[ \t]$/gm, "");
}

function splitAnyRows(text: string, delimiter: string, firstLine: number): SplitRows {
  const { data, errors } = parseWithPapa(stripQuotePadding(text, delimiter), delimiter);
  // The last line end is followed by one empty row.
  const rows = data.slice(0, errors[0]?.row ?? -1);
  // V8 keeps Papa Parse's objects until a major collection, which doubles the time if they still have the rows.
  data.length = 0;
  if (!text.includes('"')) return { rows, lines: listConsecutiveLines(firstLine, rows.length) };
  let line = firstLine;
  const lines = rows.map((row) => {
    const start = line++;
    for (const cell of row) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    return start;
  });
  const quoteError: SplitRows["quoteError"] = errors[0] && {
    line,
    kind: errors[0].code === "MissingQuotes" ? "unclosed" : "malformed",
  };
  return { rows, lines, quoteError };
}

/** Only `chunk` gives Papa Parse's own array of rows, not a copy. For a string it is called once, before the return. */
function parseWithPapa(text: string, delimiter: string): Papa.ParseResult<string[]> {
  const results: Papa.ParseResult<string[]>[] = [];
  const config = {
    delimiter,
    newline: "\n",
    chunk: (result: Papa.ParseResult<string[]>) => results.push(result),
  } as const;
  Papa.parse<string[]>(text, config);
  return results[0];
}

/** Papa Parse recognises a quote only as the first character of a cell. */
function stripQuotePadding(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  const escaped = delimiter.replace(/[\\\]^]/, "\\$&");
  return text.replace(new RegExp(`(^|[${escaped}]) *(${QUOTED_CELL})`, "gm"), "$1$2");
}
