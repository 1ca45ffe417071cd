// Fixed-width text, in which a cell's position identifies its column.

/** Character offsets; `end` is exclusive. */
export type Span = readonly [start: number, end: number];

const WORD = /\S+/g;
/** Words separated by single spaces. */
export const PHRASE = /\S+(?: \S+)*/g;

/** The span of each column, if the lines that have `columnCount` words are padded so that no columns overlap. */
export function findColumnSpans(lines: readonly string[], columnCount: number): Span[] | undefined {
  if (lines.some((line) => line.includes("\t")) || !lines.some((line) => /\S {2}/.test(line)))
    return undefined;
  const spans = Array.from({ length: columnCount }, (): Span => [Infinity, 0]);
  for (const line of lines) {
    const words = [...line.matchAll(WORD)];
    if (words.length !== columnCount) continue;
    for (const [i, { index, 0: word }] of words.entries())
      spans[i] = [Math.min(spans[i][0], index), Math.max(spans[i][1], index + word.length)];
  }
  return spans.every(([start, end], i) => start < end && (i === 0 || start >= spans[i - 1][1]))
    ? spans
    : undefined;
}

/** One cell for each span, or undefined unless each token of `line` overlaps exactly one span of its own. */
export function splitBySpans(
  line: string,
  spans: readonly Span[],
  token: RegExp = WORD,
): string[] | undefined {
  const cells = spans.map(() => "");
  for (const { index, 0: text } of line.matchAll(token)) {
    const overlaps = ([start, end]: Span): boolean => start < index + text.length && index < end;
    const columnIndex = spans.findIndex(overlaps);
    if (cells[columnIndex] !== "" || columnIndex !== spans.findLastIndex(overlaps)) return undefined;
    cells[columnIndex] = text;
  }
  return cells;
}
