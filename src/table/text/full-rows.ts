// Splits lines into cells with uDSV, which is four times as fast as Papa Parse, but correct only if every row is full.
import { initParser, type Parser, type Schema } from "udsv";
import { type ColumnBatch, createColumnBatch } from "../batch.ts";
import type { TextChunk } from "./chunks.ts";
import { type CellSpans, convertPlainNumbers, countCharacter } from "./scanner.ts";
import { normalizeDelimiter } from "./split.ts";

// V8 inlines uDSV's callbacks only while there is one instance of each, which saves about a tenth of the time.
let parser: Parser | undefined;
const cursor = { spans: new Int32Array(0), spanIndex: 0, position: 0 };

/** Undefined unless every line is a row of `columnCount` cells, with at most plain quotes. */
export function splitFullRows(
  chunk: TextChunk,
  delimiter: string,
  columnCount: number,
): ColumnBatch | undefined {
  const rowCount = chunk.lineCount;
  const [text, col] = normalizeDelimiter(chunk.text, delimiter);
  if (columnCount < 2 || countCharacter(text, col) !== rowCount * (columnCount - 1)) return undefined;
  // uDSV merges a short row with the next, which changes the row count. The last row needs one to merge with.
  const padded = `${text}${col.repeat(columnCount - 1)}\n`;
  const spans = new Int32Array(2 * (rowCount + 1) * columnCount);
  Object.assign(cursor, { spans, spanIndex: 0, position: 0 });
  getParser(col, columnCount).stringArrs<string[]>(padded, recordSpans);
  if (cursor.spanIndex !== spans.length || cursor.position !== padded.length) return undefined;
  const cells = { text, spans, rowCount, columnCount };
  return !text.includes('"') || stripEnclosingQuotes(cells)
    ? createSpanBatch(cells, chunk.firstLine)
    : undefined;
}

function getParser(col: string, columnCount: number): Parser {
  if (parser?.schema.col !== col || parser.schema.cols.length !== columnCount) {
    const schema = { col, row: "\n", encl: "", skip: 0, cols: Array(columnCount).fill({}) };
    parser = initParser(schema as unknown as Schema);
  }
  return parser;
}

/** Keeping only the extent of each cell lets its string be collected at once. */
function recordSpans(row: readonly string[]): boolean {
  let { spans, spanIndex, position } = cursor;
  for (let k = 0; k < row.length; k++) {
    spans[spanIndex++] = position;
    position += row[k].length;
    spans[spanIndex++] = position++;
  }
  cursor.spanIndex = spanIndex;
  cursor.position = position;
  return true;
}

/** False if some quote is not one of a pair that encloses a cell. */
function stripEnclosingQuotes({ text, spans }: CellSpans): boolean {
  let quoteCount = 0;
  for (let i = 0; i < spans.length; i += 2) {
    if (spans[i + 1] - spans[i] < 2 || text[spans[i]] !== '"' || text[spans[i + 1] - 1] !== '"') continue;
    spans[i]++;
    spans[i + 1]--;
    quoteCount += 2;
  }
  return quoteCount === countCharacter(text, '"');
}

function createSpanBatch(cells: CellSpans, firstLine: number): ColumnBatch {
  const { rowCount, columnCount } = cells;
  const columns: string[][] = [];
  const getColumn = (columnIndex: number): string[] => {
    columns[columnIndex] ??= sliceCells(cells, columnIndex, columnCount, rowCount);
    return columns[columnIndex];
  };
  return {
    ...createColumnBatch(getColumn, columnCount, firstLine, rowCount),
    // One row does not need whole columns.
    getRow: (rowIndex) => sliceCells(cells, rowIndex * columnCount, 1, columnCount),
    convertNumbers: (columnIndex, formats) => convertPlainNumbers(cells, columnIndex, formats),
  };
}

function sliceCells({ text, spans }: CellSpans, first: number, stride: number, count: number): string[] {
  const cells = new Array<string>(count);
  for (let i = 0, index = 2 * first; i < count; i++, index += 2 * stride)
    cells[i] = text.slice(spans[index], spans[index + 1]);
  return cells;
}
