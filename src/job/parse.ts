// Parsers for option values as they are typed, on the command line or in a form.
import type { Percentage, TextOptionDescriptor, XValue } from "../core/options/text-option.ts";
import { quoteText } from "../format/text.ts";
import { parseTimeArgument } from "../table/values/time-argument.ts";
import { UsageError } from "./usage-error.ts";

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;
const PERCENTAGE = /^(\d+\.?\d*|\.\d+)\s*%$/;

type TextType = Pick<TextOptionDescriptor, "argument" | "format" | "isRepeatable"> &
  Required<Pick<TextOptionDescriptor, "parse">>;

/** What each type of option does unless its descriptor says otherwise. */
export const TEXT_TYPES: Readonly<Record<TextOptionDescriptor["type"], TextType>> = {
  number: { argument: "N", parse: parseNumber },
  integer: { argument: "N", parse: parseInteger },
  probability: { argument: "P", parse: parseProbability },
  choice: { parse: String },
  point: { argument: "X,Y", parse: parsePoint },
  column: { argument: "COLUMN", parse: String },
  "column-or-number": { argument: "COLUMN|N", parse: parseColumnOrNumber, format: formatColumnOrNumber },
  "x-values": { argument: "X,X", parse: (text) => parseList(text, parseXValue), isRepeatable: true },
  "y-readings": {
    argument: "Y,Y",
    parse: (text) => parseList(text, (item) => item.split("/").map((part) => parseNumber(part.trim()))),
    format: (readings: number[][]) => readings.map((replicates) => replicates.join("/")).join(","),
    isRepeatable: true,
  },
  text: { argument: "TEXT", parse: String },
  flag: { parse: Boolean, format: () => [] },
};

export function createParseError(expected: string, text: string): UsageError {
  return new UsageError(`expected ${expected}, got ${quoteText(text)}.`);
}

export function parseNumber(text: string): number {
  if (NUMBER.test(text) && Number.isFinite(+text)) return +text;
  throw createParseError("a number with a decimal point", text);
}

export function parseInteger(text: string): number {
  if (/^\d{1,15}$/.test(text)) return +text;
  throw createParseError("a non-negative integer", text);
}

/** 0.95, 95% or 95. No confidence level of use lies below 50%, so a smaller bare number is never a percentage. */
export function parseProbability(text: string): number {
  const isBarePercentage = (value: number): boolean => value >= 50 && value < 100 && !/e/i.test(text);
  const percent = PERCENTAGE.exec(text)?.[1] ?? (isBarePercentage(parseNumber(text)) ? text : undefined);
  // Dividing by 100 would round: 99.9 / 100 is not 0.999.
  return parseNumber(percent === undefined ? text : `${percent}e-2`);
}

export function parseXValue(text: string): XValue {
  return NUMBER.test(text) || Number.isNaN(parseTimeArgument(text)) ? parseNumber(text) : text;
}

export function parsePoint(text: string): [x: XValue, y: number] {
  const [x, y, ...extra] = parseList(text, String);
  if (y === undefined || extra.length > 0) throw createParseError("a point such as 0,0", text);
  return [parseXValue(x), parseNumber(y)];
}

export function parseColumnOrNumber(text: string): string | number | Percentage {
  const percent = PERCENTAGE.exec(text)?.[1];
  if (percent !== undefined) return { percent: parseNumber(percent) };
  return NUMBER.test(text) ? parseNumber(text) : text;
}

function formatColumnOrNumber(value: string | number | Percentage): string {
  return typeof value === "object" ? `${value.percent}%` : String(value);
}

export function parseList<Item>(text: string, parseItem: (text: string) => Item): Item[] {
  // No item starts with a redundant 0, so this comma is a thousands or decimal separator.
  if (/\d,0\d/.test(text))
    throw createParseError("numbers with a decimal point and no thousands separator", text);
  if (text.includes(";") && text.includes(","))
    throw createParseError("commas or semicolons between values, not both", text);
  return text.split(/[,;]/).map((part) => parseItem(part.trim()));
}
