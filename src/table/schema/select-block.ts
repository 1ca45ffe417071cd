// Chooses among the blocks that have the requested columns.
import { formatList, quoteText } from "../../format/text.ts";
import { InputError } from "../error.ts";
import { formatLineRange } from "../line-range.ts";
import type { Schema } from "./schema.ts";

/** A table of settings or coefficients has at most this many rows, or this share of the data's. */
const MAX_MINOR_ROW_COUNT = 3;
const MAX_MINOR_SHARE = 0.1;
const MAX_LISTED_NAME_COUNT = 4;

/** The largest block, if every other is evidently not the data. Otherwise throws an error that lists them. */
export function selectBlock(candidates: readonly Schema[]): Schema {
  const outer = candidates.filter(({ isNested }) => !isNested);
  const blocks = outer.length > 0 ? outer : candidates;
  const hasHeader = blocks.some((block) => block.headerLine !== undefined && block.sampleRows.length > 1);
  const tables = blocks.filter((block) => !(hasHeader && isSettingList(block)));
  const [largest, ...others] = tables.toSorted((p, q) => q.sampleRows.length - p.sampleRows.length);
  const rivals = others.filter((block) => !isMinor(block, largest));
  if (rivals.length === 0) return largest;
  const listed = blocks.filter((block) => block === largest || rivals.includes(block));
  throw new InputError(
    `There are ${listed.length} tables: ${formatList(listed.map(describeBlock))}. Give the lines of one.`,
    "rows",
    listed.map(({ firstLine }) => firstLine),
  );
}

/** Rows such as "Gain,1,2", with no header. */
function isSettingList({ headerLine, sampleRows }: Schema): boolean {
  return headerLine === undefined && sampleRows.every(({ kinds }) => kinds[0] === "text");
}

function isMinor(block: Schema, largest: Schema): boolean {
  const [rowCount, largestCount] = [block.sampleRows.length, largest.sampleRows.length];
  const listNames = ({ columns }: Schema): string => columns.map(({ name }) => name).join("\n");
  if (block.headerLine !== undefined && listNames(block) === listNames(largest)) return false;
  return (
    rowCount <= Math.max(Math.min(MAX_MINOR_ROW_COUNT, largestCount / 2), MAX_MINOR_SHARE * largestCount)
  );
}

function describeBlock({ firstLine, lastLine, columns }: Schema): string {
  const names = columns.filter(({ isNamed }) => isNamed).map(({ name }) => quoteText(name));
  const summary =
    names.length > 0 ? formatList(names.slice(0, MAX_LISTED_NAME_COUNT), names.length) : "no header";
  return `lines ${formatLineRange([firstLine, lastLine])} (${summary})`;
}
