// Splits text of any length into numbered chunks of whole lines.
import { formatCount } from "../../format/text.ts";
import { InputError } from "../error.ts";
import { countCharacter } from "./scanner.ts";

/** Whole lines, each ending in "\n". */
export interface TextChunk {
  readonly text: string;
  readonly firstLine: number;
  readonly lineCount: number;
}

/** In characters. Also bounds a quoted cell that spans several lines. */
export const MAX_LINE_LENGTH = 1_000_000;

export async function* splitIntoChunks(
  texts: AsyncIterable<string> | Iterable<string>,
): AsyncGenerator<TextChunk> {
  let remainder = "";
  let firstLine = 1;
  let endsInCarriageReturn = false;
  for await (const text of texts) {
    if (text === "") continue;
    const added = endsInCarriageReturn && text[0] === "\n" ? text.slice(1) : text;
    endsInCarriageReturn = text.endsWith("\r");
    remainder += normalizeLineEnds(added);
    const end = remainder.lastIndexOf("\n") + 1;
    if (end > 0) {
      const chunk = createChunk(remainder.slice(0, end), firstLine);
      remainder = remainder.slice(end);
      firstLine += chunk.lineCount;
      yield chunk;
    }
    if (remainder.length > MAX_LINE_LENGTH) throw createLineLengthError(firstLine);
  }
  if (remainder !== "") yield createChunk(`${remainder}\n`, firstLine);
}

export function normalizeLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export function createChunk(text: string, firstLine: number): TextChunk {
  if (text.length > MAX_LINE_LENGTH) {
    const longIndex = text.split("\n").findIndex((line) => line.length > MAX_LINE_LENGTH);
    if (longIndex >= 0) throw createLineLengthError(firstLine + longIndex);
  }
  return { text, firstLine, lineCount: countCharacter(text, "\n") };
}

export function getLastLine({ firstLine, lineCount }: TextChunk): number {
  return firstLine + lineCount - 1;
}

/** The lines of `chunk` from `firstLine` to `lastLine`, inclusive. */
export function sliceChunk(chunk: TextChunk, firstLine: number, lastLine = Infinity): TextChunk {
  const clampCount = (count: number, min: number): number => Math.min(Math.max(min, count), chunk.lineCount);
  const start = clampCount(firstLine - chunk.firstLine, 0);
  const end = clampCount(lastLine + 1 - chunk.firstLine, start);
  return {
    text: chunk.text.slice(findLineOffset(chunk, start), findLineOffset(chunk, end)),
    firstLine: chunk.firstLine + start,
    lineCount: end - start,
  };
}

function findLineOffset({ text, lineCount }: TextChunk, lineIndex: number): number {
  if (lineIndex === lineCount) return text.length;
  let offset = 0;
  for (let i = 0; i < lineIndex; i++) offset = text.indexOf("\n", offset) + 1;
  return offset;
}

export function concatChunks(first: TextChunk, second: TextChunk): TextChunk {
  return { ...first, text: first.text + second.text, lineCount: first.lineCount + second.lineCount };
}

function createLineLengthError(line: number): InputError {
  return new InputError(
    `Line ${line} is longer than the limit of ${formatCount(MAX_LINE_LENGTH)} characters.`,
  );
}
