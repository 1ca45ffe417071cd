// A column's format is assumed from the sample, and validated when all rows have been read.
import { formatList, quoteText } from "../../format/text.ts";
import { type CellLocation, createCellError, describeCell, InputError } from "../error.ts";
import type { ReadOptions } from "../options.ts";
import type { Column, Schema } from "../schema/schema.ts";
import { type DateFormat, DateParser } from "./date-parser.ts";
import { type DecimalSeparator, NumberParser } from "./number-parser.ts";
import { TimeParser } from "./time-parser.ts";

export type ColumnParser = NumberParser | DateParser | TimeParser;

/** The user's options, and the formats that an earlier pass has resolved. */
export type FormatOptions = ReadOptions & DateFormat;

/** A late row showed that earlier ones were misread. A second pass with `resolved` gives the right values. */
export class FormatConflict extends InputError {
  readonly resolved: FormatOptions;

  constructor(columnName: string, location: CellLocation, resolved: FormatOptions) {
    const setting = resolved.decimal ? "decimal" : resolved.dateOrder && "dateOrder";
    const value = resolved.decimal ?? resolved.dateOrder;
    const remedy = value ? `Give "${value}".` : "Read it from a file, or write years with four digits.";
    super(
      `${describeCell(columnName, location)} was read before later rows showed its format, and a pipe cannot be read again. ${remedy}`,
      setting,
    );
    this.resolved = resolved;
  }
}

export function createColumnParser(column: Column, schema: Schema, options: FormatOptions): ColumnParser {
  const { kind, dateOrder, firstYear, decimal } = column;
  if (kind === "clock" || kind === "duration") return new TimeParser(kind === "clock", column.isMinutesFirst);
  if (kind === "date")
    return new DateParser({
      dateOrder: options.dateOrder ?? dateOrder,
      firstYear: options.firstYear ?? firstYear,
    });
  return new NumberParser(options.decimal ?? decimal ?? findCommonSeparator(schema.columns));
}

/** Throws unless every ambiguous cell was read in the format that the whole table requires. */
export function validateFormats(
  parsed: readonly { column: Column; parser: ColumnParser }[],
  schema: Schema,
  options: FormatOptions,
): void {
  const numberParsers = parsed.map(({ parser }) => parser).filter((parser) => parser instanceof NumberParser);
  const common = findCommonSeparator([...schema.columns, ...numberParsers]);
  for (const { column, parser } of parsed) {
    if (parser instanceof TimeParser) parser.validateOrder(column.name);
    else if (parser instanceof DateParser) validateDates(column.name, parser, options);
    else validateNumbers(column.name, parser, common, schema, options);
  }
}

function findCommonSeparator(
  columns: readonly { decimal?: DecimalSeparator }[],
): DecimalSeparator | undefined {
  const distinct = new Set(columns.flatMap(({ decimal }) => decimal ?? []));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

function validateNumbers(
  columnName: string,
  parser: NumberParser,
  common: DecimalSeparator | undefined,
  { delimiter }: Schema,
  options: ReadOptions,
): void {
  parser.validateSeparator(columnName, options.decimal);
  for (const character of [".", ","] as const) {
    const location = parser.ambiguous[character];
    if (!location) continue;
    // Semicolons suggest a locale that writes 1.234 for thousands; otherwise only decimal commas in other columns do.
    const isPlainPoint = character === "." && delimiter !== ";";
    const fallback = isPlainPoint ? (common === "," ? undefined : ".") : common;
    const decimal = options.decimal ?? parser.decimal ?? fallback;
    if (!decimal) {
      const readings = `${location.cell.replace(character, ".")} or ${location.cell.replace(character, "")}`;
      throw createCellError(
        columnName,
        location,
        `could be ${readings}. Give the decimal separator.`,
        "decimal",
      );
    }
    if ((decimal === character) === (parser.thousandsSeparator === character))
      throw new FormatConflict(columnName, location, { decimal });
  }
}

function validateDates(columnName: string, parser: DateParser, options: FormatOptions): void {
  const { firstUnordered, firstShortYear, format } = parser;
  if (firstUnordered) {
    const orders = options.dateOrder ? [options.dateOrder] : parser.listPlausibleOrders();
    if (orders.length > 1) {
      const fields = orders.map((order) => ({ dmy: "the day", mdy: "the month", ymd: "the year" })[order]);
      const predicate = `could have ${fields.join(" or ")} first. Give the date order: ${formatList(orders)}.`;
      throw createCellError(columnName, firstUnordered, predicate, "dateOrder");
    }
    const [dateOrder = format.dateOrder] = orders;
    const { failure } = parser.evidence[dateOrder];
    if (failure) throw createOrderError(columnName, failure, parser, options);
    if (dateOrder !== format.dateOrder) throw new FormatConflict(columnName, firstUnordered, { dateOrder });
  }
  const firstYear = options.firstYear ?? parser.inferFirstYear();
  if (firstShortYear && firstYear !== format.firstYear)
    throw new FormatConflict(columnName, firstShortYear, { firstYear });
}

function createOrderError(
  columnName: string,
  failure: CellLocation,
  { evidence, format }: DateParser,
  options: ReadOptions,
): InputError {
  const other = evidence[format.dateOrder === "dmy" ? "mdy" : "dmy"].failure;
  const reference =
    other && !options.dateOrder ? `${quoteText(other.cell)} on line ${other.line}` : `"${format.dateOrder}"`;
  const predicate = `has its fields in a different order from ${reference}. Write dates as 2024-01-31.`;
  return createCellError(columnName, failure, predicate);
}
