// Infers the name, kind and format of each column of a block.
import type { TimeKind } from "../time.ts";
import { type DateFormat, DateParser } from "../values/date-parser.ts";
import { type DecimalSeparator, NumberParser } from "../values/number-parser.ts";
import { DAY_SECONDS, parseTimeCell } from "../values/time-parser.ts";
import type { Block } from "./block.ts";
import { type CellKind, isNoResultWord, type SampleRow } from "./sample.ts";

export type ColumnKind = "number" | TimeKind | "text" | "empty";

export interface Column extends DateFormat {
  /** Its name in the header, or "column 3". */
  readonly name: string;
  readonly isNamed: boolean;
  /** Its names in the other rows of a header that has several. */
  readonly aliases?: readonly string[];
  readonly unit?: string;
  readonly kind: ColumnKind;
  /** The separator that the sample requires. */
  readonly decimal?: DecimalSeparator;
  /** For times with two fields: true for m:ss, false for h:mm. */
  readonly isMinutesFirst?: boolean;
  /** For dates that repeat: the index of the next column, if it holds their times of day. */
  readonly timeOfDayIndex?: number;
}

const DATE_NAME = /dat[eua]|day|time|month|period|fecha|yy|ymd/i;
const NUMBER_WITH_UNIT = /^[-+]?\d*[.,]\d+ ?[^\d\s]{1,6}$/;
const DURATION_NAME = /elapsed|duration|dauer|dur[ée]e|pace/i;
const MINUTES_FIRST_NAME = /(?<![h:])\bm(?:m|in)?:s|\bmin(?:utes?)?\b/i;
/** Fewer six-digit numbers could look like yyyymm by chance. */
const MIN_PACKED_MONTH_COUNT = 6;

export function describeColumns({ header, rows, shape }: Pick<Block, "header" | "rows" | "shape">): Column[] {
  const columns = Array.from({ length: header?.names.length ?? shape.cellCount }, (_, i): Column => {
    const name = header?.names[i].replace(/\s+/g, " ");
    const unit = header?.units?.[i]?.replace(/^[([](.*)[)\]]$/, "$1") || undefined;
    const parts = header?.stack.map(({ names }) => names[i]).filter(Boolean) ?? [];
    const aliases =
      parts.length > 1 ? [...parts.filter((part) => part !== unit), parts.join(" ")] : undefined;
    const format = inferFormat(rows, i, parts.join(" "));
    return {
      name: name || parts[0] || `column ${i + 1}`,
      isNamed: parts.length > 0,
      aliases,
      unit,
      ...format,
    };
  });
  return columns.map((column, i) =>
    column.kind === "date" && columns[i + 1]?.kind === "clock" && hasRepeatedWholeDays(rows, i)
      ? { ...column, timeOfDayIndex: i + 1 }
      : column,
  );
}

export function inferFormat(
  rows: readonly SampleRow[],
  index: number,
  name: string,
): Omit<Column, "name" | "isNamed"> {
  const kind = inferKind(rows, index, name);
  if (kind === "date") return { kind, ...inferDateFormat(rows, index) };
  if (kind === "clock" || kind === "duration") {
    const hasTwoFields = rows.some(({ cells }) => /^\d+:\d\d$/.test(cells[index] ?? ""));
    return { kind, isMinutesFirst: hasTwoFields ? MINUTES_FIRST_NAME.test(name) : undefined };
  }
  if (kind !== "number") return { kind };
  const parser = new NumberParser();
  for (const { sourceCells, line } of rows) parser.parse(sourceCells[index] ?? "", line);
  return { kind, decimal: parser.decimal };
}

/** One number makes a column numeric, so that a column of mostly "<0.5" is not passed over for another. */
function inferKind(rows: readonly SampleRow[], index: number, name: string): ColumnKind {
  const selectRows = (...kinds: CellKind[]): SampleRow[] =>
    rows.filter((row) => kinds.includes(row.kinds[index]));
  const numbers = selectRows("number");
  const times = selectRows("clock", "duration");
  if (selectRows("date").length > Math.max(numbers.length, times.length)) return "date";
  if (times.length > numbers.length) return isDuration(times, index, name) ? "duration" : "clock";
  if (numbers.length > 0) return isPackedDate(numbers, index, name) ? "date" : "number";
  const others = selectRows("measurement", "text");
  const isQuantity = ({ cells, kinds }: SampleRow): boolean =>
    kinds[index] === "measurement" ? !isNoResultWord(cells[index]) : NUMBER_WITH_UNIT.test(cells[index]);
  if (2 * others.filter(isQuantity).length > others.length) return "number";
  return others.length > 0 ? "text" : "empty";
}

function isDuration(rows: readonly SampleRow[], index: number, name: string): boolean {
  const exceedsClock = ({ sourceCells, cells, kinds }: SampleRow): boolean =>
    kinds[index] === "duration" ||
    /^-|day/.test(cells[index]) ||
    parseTimeCell(sourceCells[index]) > DAY_SECONDS;
  const startsAtZero =
    /^0:00:00/.test(rows[0].cells[index]) && rows.every(({ cells }) => !cells[index].startsWith("23:"));
  return DURATION_NAME.test(name) || MINUTES_FIRST_NAME.test(name) || startsAtZero || rows.some(exceedsClock);
}

/** Integers such as 20240131 are dates if all are valid, and their name says so or they span several months. */
function isPackedDate(rows: readonly SampleRow[], index: number, name: string): boolean {
  const parser = new DateParser();
  const isDate = ({ cells }: SampleRow): boolean =>
    /^\d{6,14}$/.test(cells[index]) && !Number.isNaN(parser.parse(cells[index], 0));
  if (!rows.every(isDate)) return false;
  const countPrefixes = (length: number): number =>
    new Set(rows.map(({ cells }) => cells[index].slice(0, length))).size;
  if (rows[0].cells[index].length === "yyyymm".length)
    return (
      /dat[eu]|month|period|yy/i.test(name) ||
      (countPrefixes(6) >= MIN_PACKED_MONTH_COUNT && countPrefixes(4) > 1)
    );
  return DATE_NAME.test(name) || (rows.length > 2 && countPrefixes(6) > 1);
}

function inferDateFormat(rows: readonly SampleRow[], index: number): DateFormat {
  const parseSample = (format: DateFormat): DateParser => {
    const parser = new DateParser(format);
    for (const { sourceCells, line } of rows) parser.parse(sourceCells[index] ?? "", line);
    return parser;
  };
  const parser = parseSample({});
  const [dateOrder] = parser.listPlausibleOrders();
  return {
    dateOrder,
    firstYear: (dateOrder === "ymd" ? parseSample({ dateOrder }) : parser).inferFirstYear(),
  };
}

function hasRepeatedWholeDays(rows: readonly SampleRow[], index: number): boolean {
  const isRepeat = ({ cells }: SampleRow, i: number): boolean =>
    cells[index] === rows[i - 1]?.cells[index] && cells[index + 1] !== rows[i - 1].cells[index + 1];
  return rows.some(isRepeat) && rows.every(({ cells }) => !cells[index]?.includes(":"));
}
