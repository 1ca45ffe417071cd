// The shape that the rows of a block share, and the tests of a row against it.
import { isResult, isValue, type SampleRow } from "./sample.ts";

export interface Shape {
  readonly cellCount: number;
  /** The columns that hold numbers or times. */
  readonly valueIndices: readonly number[];
  /** Then an empty cell leaves no trace, and prose splits into words. */
  readonly isWhitespaceDelimited: boolean;
}

/** Like 2.l or 3,4x: a mistyped number, where a value is expected. */
const MISTYPED_NUMBER = /^[-+]?\d[\d.,]*\S{0,2}$|^\d+[-/.]\d+[-/.]\d/;

export function getShape({ kinds }: SampleRow, isWhitespaceDelimited: boolean): Shape {
  const valueIndices = [...kinds.keys()].filter((i) => isResult(kinds[i]));
  return { cellCount: kinds.length, valueIndices, isWhitespaceDelimited };
}

export function isSameShape(first: Shape, second: Shape): boolean {
  return first.cellCount === second.cellCount && `${first.valueIndices}` === `${second.valueIndices}`;
}

export function isMistypedNumber(text: string): boolean {
  return MISTYPED_NUMBER.test(text);
}

/** Whether the row has the right number of cells, enough values, and no text where a value is expected. */
export function matchesShape({ kinds }: SampleRow, { cellCount, valueIndices }: Shape): boolean {
  const resultCount = valueIndices.filter((i) => isResult(kinds[i])).length;
  return (
    kinds.length === cellCount &&
    resultCount >= Math.min(2, valueIndices.length) &&
    valueIndices.every((i) => kinds[i] !== "text")
  );
}

/**
 * Whether the row is a row of data, valid or not, as opposed to prose or a setting.
 * `isAdjacent` is true if no blank line or prose separates it from the data.
 */
export function isDataRow({ cells, kinds }: SampleRow, shape: Shape, isAdjacent: boolean): boolean {
  const { cellCount, valueIndices, isWhitespaceDelimited } = shape;
  const isText = (i: number): boolean => kinds[i] === "text" && !isMistypedNumber(cells[i]);
  const textCount = valueIndices.filter(isText).length;
  const resultCount = valueIndices.filter(
    (i) => !isText(i) && kinds[i] !== "empty" && i < kinds.length,
  ).length;
  if (isWhitespaceDelimited && cells.length !== cellCount) {
    const wordCount = [...cells.keys()].filter(isText).length;
    return (
      kinds.some(isValue) &&
      (wordCount <= cellCount - valueIndices.length ||
        (isAdjacent && (textCount === 0 || wordCount < kinds.filter(isValue).length)))
    );
  }
  if (resultCount === 0) return isAdjacent && textCount === 0 && cells.length === cellCount;
  const firstIndex = cells.findIndex(Boolean);
  const startsWithLabel = valueIndices.includes(firstIndex) && isText(firstIndex);
  if (cells[firstIndex].endsWith(":") && resultCount < 2) return false;
  // A label may stand in a column of sample numbers.
  return isAdjacent || !startsWithLabel || resultCount >= 2;
}
