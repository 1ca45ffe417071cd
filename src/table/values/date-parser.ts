// Dates as days since 1970-01-01. A time with no zone is UTC, so the computer's zone never matters.
import type { Cell } from "../cell.ts";
import type { CellLocation } from "../error.ts";
import {
  computeEpochDays,
  computeMidnight,
  parseIsoDate,
  parseTimeOfDay,
  splitDate,
} from "./date-formats.ts";
import { DAY_SECONDS } from "./time-parser.ts";

export type DateOrder = "dmy" | "mdy" | "ymd";

export interface DateFormat {
  readonly dateOrder?: DateOrder;
  /** The earliest year that two digits can mean. */
  readonly firstYear?: number;
}

interface OrderEvidence {
  /** The first cell that is a date in another order, but not in this one. */
  failure?: CellLocation;
  min: number;
  max: number;
}

/** A date whose format does not fix the order: its midnight in each order, in seconds, or NaN. */
interface NumericDate extends Readonly<Record<DateOrder, number>> {
  readonly text: string;
  /** The field that holds it in the assumed order. */
  readonly year: string;
}

const ORDERS = ["dmy", "mdy", "ymd"] as const;
const NUMERIC_DATE = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)/;
const POSIX_FIRST_YEAR = 1969;
/** Years this close on either side of the POSIX pivot are in one century. */
const MAX_PIVOT_GAP = 20;

const createEvidence = (): OrderEvidence => ({ min: Infinity, max: -Infinity });

function addEvidence(evidence: OrderEvidence, value: number, location: CellLocation): void {
  if (Number.isNaN(value)) evidence.failure ??= location;
  if (value < evidence.min) evidence.min = value;
  if (value > evidence.max) evidence.max = value;
}

/** Parses the cells of one column, and records the evidence for the order of their fields and their century. */
export class DateParser {
  readonly format: Required<DateFormat>;
  readonly evidence = { dmy: createEvidence(), mdy: createEvidence(), ymd: createEvidence() };
  /** The first cell whose format does not fix the order, such as 01/02/2024. */
  firstUnordered?: CellLocation;
  firstShortYear?: CellLocation;
  /** False while the day equals the month in every cell. */
  private hasDistinctReadings = false;
  private previousDate?: NumericDate;
  private readonly shortYears = new Set<number>();

  constructor({ dateOrder = "dmy", firstYear = POSIX_FIRST_YEAR }: DateFormat = {}) {
    this.format = { dateOrder, firstYear };
  }

  /** NaN if the cell is not a date in any order. */
  parse(cell: Cell, line: number): number {
    if (typeof cell === "object") return cell.kind === "date" ? cell.value : NaN;
    const text = String(cell).trim();
    const isoDays = parseIsoDate(text);
    if (!Number.isNaN(isoDays)) return isoDays;
    const date = this.matchNumericDate(text);
    if (date) return this.parseUnordered(date, { line, cell: text });
    const fields = splitDate(text);
    if (!fields) return NaN;
    const { year, month, day, time } = fields;
    const days = computeEpochDays(this.expandYear(year), month, day, parseTimeOfDay(time));
    if (!Number.isNaN(days)) this.recordYear(year, { line, cell: text });
    return days;
  }

  private matchNumericDate(text: string): NumericDate | undefined {
    // A log repeats its date in many rows.
    const previous = this.previousDate;
    if (previous && text.startsWith(previous.text) && text[previous.text.length] === " ") return previous;
    const match = NUMERIC_DATE.exec(text);
    if (!match) return undefined;
    const [date, first, separator, second, third] = match;
    const year = this.expandYear(third);
    const mayStartWithYear = first.length === 2 && third.length === 2;
    // No locale writes the month first with points.
    const mayStartWithMonth = separator !== "." || this.format.dateOrder === "mdy";
    this.previousDate = {
      text: date,
      year: this.format.dateOrder === "ymd" ? first : third,
      dmy: computeMidnight(year, +second, +first),
      mdy: mayStartWithMonth ? computeMidnight(year, +first, +second) : NaN,
      ymd: mayStartWithYear ? computeMidnight(this.expandYear(first), +second, +third) : NaN,
    };
    return this.previousDate;
  }

  private parseUnordered(date: NumericDate, location: CellLocation): number {
    const seconds = parseTimeOfDay(location.cell.slice(date.text.length));
    const dmy = (date.dmy + seconds) / DAY_SECONDS;
    const mdy = (date.mdy + seconds) / DAY_SECONDS;
    const ymd = (date.ymd + seconds) / DAY_SECONDS;
    const firstValid = Number.isNaN(dmy) ? (Number.isNaN(mdy) ? ymd : mdy) : dmy;
    if (Number.isNaN(firstValid)) return NaN;
    addEvidence(this.evidence.dmy, dmy, location);
    addEvidence(this.evidence.mdy, mdy, location);
    addEvidence(this.evidence.ymd, ymd, location);
    if (!this.firstUnordered || (dmy !== mdy && !this.hasDistinctReadings)) this.firstUnordered = location;
    this.hasDistinctReadings ||= dmy !== mdy;
    this.recordYear(date.year, location);
    const { dateOrder } = this.format;
    const value = dateOrder === "dmy" ? dmy : dateOrder === "mdy" ? mdy : ymd;
    return Number.isNaN(value) ? firstValid : value;
  }

  private expandYear(year: string): number {
    const { firstYear } = this.format;
    return year.length > 2 ? +year : firstYear + ((+year - (firstYear % 100) + 100) % 100);
  }

  private recordYear(year: string, location: CellLocation): void {
    if (year.length > 2) return;
    this.firstShortYear ??= location;
    this.shortYears.add(+year);
  }

  /** The orders that fit every cell so far. The rare year-first order counts only if it gives the shortest span. */
  listPlausibleOrders(): DateOrder[] {
    const valid = ORDERS.filter((order) => !this.evidence[order].failure);
    const getSpan = (order: DateOrder): number => this.evidence[order].max - this.evidence[order].min;
    const isShortest = valid.every((order) => order === "ymd" || getSpan("ymd") < getSpan(order));
    const orders = valid.filter((order) => order !== "ymd" || isShortest);
    return this.hasDistinctReadings ? orders : orders.slice(0, 1);
  }

  /** The POSIX pivot, unless the years run across it: then the year after their largest gap. */
  inferFirstYear(): number {
    const years = [...this.shortYears].sort((p, q) => p - q);
    const gaps = years.map((year, i) => (year - (years.at(i - 1) ?? year) + 100) % 100);
    const pivotIndex = years.findIndex((year) => year >= POSIX_FIRST_YEAR % 100);
    if (pivotIndex <= 0 || gaps[pivotIndex] > MAX_PIVOT_GAP) return POSIX_FIRST_YEAR;
    return 1900 + years[gaps.indexOf(Math.max(...gaps))];
  }
}
