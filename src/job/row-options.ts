// The options that select a job's columns and rows, and convert their values.
import { METHOD_OPTIONS } from "../core/options/method-options.ts";
import type { TextOptionTable } from "../core/options/text-option.ts";
import { formatLineRange, type LineRange, parseLineRange, toLineRange } from "../table/line-range.ts";
import { type TimeUnit, UNIT_SECONDS } from "../table/time.ts";
import { parseList } from "./parse.ts";

export const ROW_OPTIONS = {
  x: { type: "column", label: "x", help: "the column of x, by name or position" },
  y: { type: "column", label: "y", help: "the column of y" },
  by: {
    type: "column",
    label: "Group by",
    help: "fit each group of rows separately; repeat it for several columns",
    parse: (text: string): string[] => [text],
    format: (names: string[]) => names,
    isRepeatable: true,
  },
  per: {
    type: "choice",
    choices: Object.keys(UNIT_SECONDS) as TimeUnit[],
    label: "Slopes per",
    argument: "UNIT",
    help: "the unit of a time x: second, minute, hour, day, week, month or year; default day for dates, else second",
  },
  log: { type: "choice", choices: ["x", "y", "xy"], label: "Logarithm of", help: "fit base-10 logarithms" },
  exclude: {
    type: "text",
    label: "Excluded rows",
    argument: "LINES",
    help: "exclude these lines of the file, such as 4,17-20",
    parse: (text: string): (number | LineRange)[] => parseList(text, parseExcludedLines),
    format: (items: (number | LineRange)[]) =>
      items.map((item) => formatLineRange(toLineRange(item))).join(","),
    isRepeatable: true,
  },
  skipInvalid: {
    type: "flag",
    label: "Skip rows with invalid cells",
    help: "skip every row with a cell that is not a number, such as <0.5",
  },
  errorsAs: {
    type: "choice",
    choices: ["1sigma", "2sigma", "percent", "2sigma-percent"],
    default: "1sigma",
    methods: METHOD_OPTIONS.sy.methods,
    label: "Errors are given as",
    help: "how the errors of x and y are stated",
  },
} as const satisfies TextOptionTable;

function parseExcludedLines(text: string): number | LineRange {
  const range = parseLineRange(text);
  return range[0] === range[1] ? range[0] : range;
}
