import { quoteText } from "../format/text.ts";

/** An error in the user's input. `setting` names the options that would resolve it, separated by spaces. */
export class InputError extends Error {
  readonly setting?: string;
  /** The first invalid line. */
  readonly line?: number;
  /** All the invalid lines, up to `MAX_LISTED_LINES`. */
  readonly lines?: readonly number[];
  /** The sheets of a workbook whose selected sheet could not be read. */
  sheets?: readonly string[];

  constructor(message: string, setting?: string, lines?: number | readonly number[]) {
    super(message);
    this.setting = setting;
    this.lines = typeof lines === "number" ? [lines] : lines;
    this.line = this.lines?.[0];
  }
}

/** The source, or the selected part of it, has no rows of data. */
export class NoDataError extends InputError {}

export const MAX_LISTED_LINES = 1000;

export interface CellLocation {
  readonly line: number;
  readonly cell: string;
}

export function describeCell(columnName: string, { line, cell }: CellLocation): string {
  return `Line ${line}, column ${quoteText(columnName)}: ${quoteText(cell)}`;
}

export function createCellError(
  columnName: string,
  location: CellLocation,
  predicate: string,
  setting?: string,
): InputError {
  return new InputError(`${describeCell(columnName, location)} ${predicate}`, setting, location.line);
}
