// The options that say how a table is read.
import type { ParsedOptions, TextOptionTable } from "../core/options/text-option.ts";
import { quoteText } from "../format/text.ts";
import { InputError } from "./error.ts";
import { formatLineRange, parseLineRange } from "./line-range.ts";

export const READ_OPTIONS = {
  sheet: {
    type: "text",
    label: "Sheet",
    argument: "NAME",
    help: "the sheet of a workbook, by name or position",
  },
  header: {
    type: "integer",
    range: { min: 0 },
    label: "Header line",
    argument: "LINE",
    help: "the line of the column names; 0 for none",
  },
  rows: {
    type: "text",
    label: "Rows",
    argument: "FIRST-LAST",
    help: "read only these lines of the file, such as 61-96 or 61-",
    parse: parseLineRange,
    format: formatLineRange,
  },
  delimiter: {
    type: "text",
    label: "Delimiter",
    argument: "CHARACTER",
    help: "the character between cells, or tab or space",
    parse: parseDelimiter,
  },
  decimal: { type: "choice", choices: [".", ","], label: "Decimal separator", help: "the decimal separator" },
  dateOrder: {
    type: "choice",
    choices: ["dmy", "mdy", "ymd"],
    label: "Date order",
    help: "how to read 01/02/24",
  },
  na: {
    type: "text",
    label: "Missing values",
    argument: "A,B",
    help: "more values that mean missing, such as -9999,n.d.; none if no number does",
    parse: parseMissingValues,
    format: (values: string[]) => (values.join("").includes(",") ? `${values.join(";")};` : values.join(",")),
    isRepeatable: true,
  },
  encoding: {
    type: "text",
    label: "Encoding",
    argument: "NAME",
    help: "the encoding of a text file, such as windows-1252; by default UTF-8",
    parse: parseEncoding,
  },
} as const satisfies TextOptionTable;

export type ReadOptions = ParsedOptions<typeof READ_OPTIONS>;

function parseDelimiter(text: string): string {
  const delimiter = text === "tab" || text === "\\t" ? "\t" : text === "space" ? " " : text;
  if (/^(?:[^"\r\n\uFEFF]| {2})$/.test(delimiter)) return delimiter;
  throw new InputError(`expected one character, tab or space, got ${JSON.stringify(text)}.`);
}

/** Semicolons separate values that contain a comma. */
function parseMissingValues(text: string): string[] {
  return text
    .split(text.includes(";") ? ";" : ",")
    .map((value) => value.trim())
    .filter(Boolean);
}

function parseEncoding(text: string): string {
  try {
    return new TextDecoder(text).encoding;
  } catch {
    throw new InputError(`expected an encoding such as windows-1252 or shift_jis, got ${quoteText(text)}.`);
  }
}
