// Clock times and durations, in seconds.
import type { Cell } from "../cell.ts";
import { type CellLocation, createCellError } from "../error.ts";

export const DAY_SECONDS = 86_400;
/** A step from one row to the next that crosses midnight is at most this long. */
const MAX_MIDNIGHT_STEP = DAY_SECONDS / 4;

const MERIDIEM = /\s?([ap])\.?m\.?$/i;
/** The days are as pandas and Python write them. */
const DURATION = /^(-)?(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?$/;

/** Two fields are h:mm, unless `isMinutesFirst` is set or they have a fraction. NaN for other text. */
export function parseDuration(text: string, isMinutesFirst = false): number {
  const match = DURATION.exec(text);
  if (!match) return NaN;
  const [, sign, days, first, second, third, fraction] = match;
  if (sign && days) return NaN;
  const leading = 60 * +first + +second;
  const isMinutes = third === undefined && (isMinutesFirst || fraction !== undefined);
  const seconds = isMinutes ? leading : 60 * leading + +(third ?? 0);
  const total = DAY_SECONDS * +(days ?? 0) + seconds + (fraction ? +`.${fraction.slice(1)}` : 0);
  return sign ? -total : total;
}

/** A duration, or a time of day with AM or PM. */
export function parseTime(text: string, isMinutesFirst = false): number {
  const meridiem = MERIDIEM.exec(text);
  if (!meridiem) return parseDuration(text, isMinutesFirst);
  const seconds = parseDuration(text.slice(0, meridiem.index));
  if (!(seconds >= 0 && seconds < 13 * 3600)) return NaN;
  return (seconds % (DAY_SECONDS / 2)) + (/p/i.test(meridiem[1]) ? DAY_SECONDS / 2 : 0);
}

export function parseTimeCell(cell: Cell, isMinutesFirst = false): number {
  if (typeof cell === "string") return parseTime(cell.trim(), isMinutesFirst);
  return typeof cell === "object" && (cell.kind === "clock" || cell.kind === "duration") ? cell.value : NaN;
}

/** Parses the cells of one column. Ascending clock times that pass midnight continue on the next day. */
export class TimeParser {
  /** The first cell after midnight. */
  rollover?: CellLocation;
  private firstDecreaseLine?: number;
  private previous = NaN;
  private offset = 0;
  private readonly isClock: boolean;
  private readonly isMinutesFirst: boolean;

  constructor(isClock: boolean, isMinutesFirst = false) {
    this.isClock = isClock;
    this.isMinutesFirst = isMinutesFirst;
  }

  parse(cell: Cell, line: number): number {
    const seconds = parseTimeCell(cell, this.isMinutesFirst);
    if (!this.isClock || Number.isNaN(seconds)) return seconds;
    if (seconds < this.previous) {
      const crossesMidnight =
        this.previous <= DAY_SECONDS && seconds + DAY_SECONDS - this.previous <= MAX_MIDNIGHT_STEP;
      if (crossesMidnight && this.firstDecreaseLine === undefined) {
        this.offset += DAY_SECONDS;
        this.rollover ??= { line, cell: typeof cell === "string" ? cell : "" };
      } else this.firstDecreaseLine ??= line;
    }
    this.previous = seconds;
    return seconds + this.offset;
  }

  /** The next cell is read as if it followed the cells of `other`. */
  continueFrom(other: TimeParser): void {
    this.previous = other.previous;
    this.offset = other.offset;
    this.firstDecreaseLine = other.firstDecreaseLine;
  }

  validateOrder(columnName: string): void {
    if (!this.rollover || this.firstDecreaseLine === undefined) return;
    const predicate = `could be on the next day, but the times are out of order on line ${this.firstDecreaseLine}. Sort the rows, or add the date to each time.`;
    throw createCellError(columnName, this.rollover, predicate);
  }
}
