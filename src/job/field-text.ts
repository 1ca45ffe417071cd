// Option values as people type them in a form, where a comma may be a decimal or thousands separator.
import type { TextOptionDescriptor } from "../core/options/text-option.ts";
import { formatOption, parseOption } from "./options.ts";
import { createParseError } from "./parse.ts";

/** Such as 1,000 or 12,500: one number either way, but 1000 times larger in one of them. */
const THOUSANDS_OR_DECIMAL = /(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)/;

/** Throws an `InputError` whose message starts with "expected". */
export function parseFieldText(descriptor: TextOptionDescriptor, text: string): unknown {
  return parseOption(descriptor, convertToCommandSyntax(descriptor, text));
}

export function formatFieldText(descriptor: TextOptionDescriptor, value: unknown): string {
  const text = formatOption(descriptor, value).join(",");
  return isNumberList(descriptor) ? text.replaceAll(",", "; ") : text;
}

function isNumberList(descriptor: TextOptionDescriptor): boolean {
  return ["point", "x-values", "y-readings"].includes(descriptor.type) || isLineList(descriptor);
}

function isLineList({ argument }: TextOptionDescriptor): boolean {
  return argument === "LINES";
}

function convertToCommandSyntax(descriptor: TextOptionDescriptor, text: string): string {
  const { type } = descriptor;
  const trimmed = text.trim().replace(/[−–]/g, "-");
  const isScalar = ["number", "integer", "probability"].includes(type);
  if (isScalar || (type === "column-or-number" && /^-?[\d.,]+\s*%?$/.test(trimmed)))
    return convertDecimalComma(trimmed);
  if (type === "point") return convertPoint(trimmed);
  if (type === "x-values" || type === "y-readings") return convertNumberList(trimmed);
  if (isLineList(descriptor)) return splitItems(rejectThousands(trimmed), /[,;\s]+/).join(",");
  if (descriptor.isRepeatable && type === "text" && /\d,\d/.test(text) && !text.includes(";"))
    throw createParseError("a semicolon after each value that contains a comma", text);
  return text;
}

function rejectThousands(text: string): string {
  if (!THOUSANDS_OR_DECIMAL.test(text)) return text;
  throw createParseError("a decimal point, no thousands separator, and semicolons between values", text);
}

function convertDecimalComma(text: string): string {
  return rejectThousands(text).replaceAll(",", ".");
}

function convertPoint(text: string): string {
  const bare = text.replace(/^\((.*)\)$/, "$1");
  // A point has two values, so its only comma separates them.
  return /^[^,;\s]+,[^,;\s]+$/.test(bare) ? bare : convertNumberList(bare);
}

function convertNumberList(text: string): string {
  const items = splitItems(text, /,?\s*[;\n\t]\s*|,\s+|(?<!\d{4}-\d\d-\d\d) +/);
  // Only semicolons, tabs and line breaks show that the commas within the items are decimal separators.
  if (!/[;\n\t]/.test(text) && items.some((item) => item.includes(",")))
    throw createParseError("a decimal point, and semicolons between values, as in 2.5; 7", text);
  if (/(?<![\d.,])\d{1,3}[ \u00a0\u202f]0\d\d(?!\d)/.test(text))
    throw createParseError("no thousands separator", text);
  return items.map(convertDecimalComma).join(",");
}

/** Spaces around the `-` of a range or the `/` between replicates do not separate items. */
function splitItems(text: string, separator: RegExp): string[] {
  return text
    .replace(/ *\/ */g, "/")
    .replace(/ +- +/g, "-")
    .split(separator)
    .filter((item) => item !== "");
}
