// Fitted values in the table's own units.
import type { Interval } from "../core/interval.ts";
import {
  formatCoordinate,
  formatEstimate,
  formatInterval,
  formatNumber,
  formatWithError,
  getUncertainty,
} from "../format/numbers.ts";
import { formatTime, type TimeScale, UNIT_SECONDS } from "../table/time.ts";
import type { TableDescription } from "./description.ts";

export interface AxisFormat {
  /** A value that the user gave, with all of its digits. */
  formatExact(value: number): string;
  /** A position that has no interval, among data of extent `span`. */
  formatPosition(value: number, span: number): string;
  formatEstimate(value: number, interval?: Interval, standardError?: number): string;
  /** A limit that differs from `reference` is never rounded to it. */
  formatInterval(interval?: Interval, standardError?: number, reference?: number): string | undefined;
}

/** 10^log10(x) reproduces x to about this many digits. */
const LOG_ROUND_TRIP_DIGITS = 13;

export const LINEAR_FORMAT: AxisFormat = {
  formatExact: (value) =>
    Number.isInteger(value) && Math.abs(value) < 1e21 ? String(value) : formatNumber(value, 15),
  formatPosition: formatCoordinate,
  formatEstimate: (value, interval, standardError) => formatWithError(value, standardError, interval),
  formatInterval: (interval, standardError, reference) =>
    interval && formatInterval(interval, standardError, reference),
};

/** An error of a logarithm is not symmetric in the table's units, so only the interval is shown. */
export const LOG_FORMAT: AxisFormat = {
  formatExact: (value) => formatNumber(10 ** value, LOG_ROUND_TRIP_DIGITS),
  formatPosition: (value) => formatNumber(10 ** value),
  formatEstimate: (value, interval) => formatPower(value, interval),
  formatInterval: (interval) => interval?.map((limit) => formatPower(limit, interval)).join(" to "),
};

/** A wide interval spans orders of magnitude, so each figure is rounded by the error at its own size. */
function formatPower(logarithm: number, interval?: Interval): string {
  const uncertainty = getUncertainty(undefined, interval);
  return formatEstimate(
    10 ** logarithm,
    uncertainty && Math.min(1, uncertainty * Math.LN10) * 10 ** logarithm,
  );
}

function createTimeFormat(scale: TimeScale): AxisFormat {
  const formatRounded = (value: number, uncertainty = 0): string => {
    const seconds = uncertainty * UNIT_SECONDS[scale.unit];
    const step = [UNIT_SECONDS.day, UNIT_SECONDS.minute, 1, 1e-3].find((candidate) => candidate <= seconds);
    const stepInUnits = step && step / UNIT_SECONDS[scale.unit];
    return formatTime(stepInUnits ? Math.round(value / stepInUnits) * stepInUnits : value, scale);
  };
  return {
    formatExact: (value) => formatTime(value, scale),
    formatPosition: (value, span) => formatRounded(value, span / 1000),
    formatEstimate: (value, interval) => formatRounded(value, getUncertainty(undefined, interval)),
    formatInterval: (interval) =>
      interval?.map((limit) => formatRounded(limit, getUncertainty(undefined, interval))).join(" to "),
  };
}

export function getAxisFormat(
  description: Pick<TableDescription, "job" | "x" | "y">,
  axis: "x" | "y",
): AxisFormat {
  const { time } = description[axis];
  if (time) return createTimeFormat(time);
  return description.job.log?.includes(axis) ? LOG_FORMAT : LINEAR_FORMAT;
}

/** How y − x is shown: as a ratio between logarithms, and not at all if the axes have different scales. */
export function getDifferenceFormat({
  job,
  x,
}: TableDescription): { name: string; format: AxisFormat } | undefined {
  if (job.log === "xy") return { name: "y / x", format: LOG_FORMAT };
  return job.log || x.time ? undefined : { name: "y − x", format: LINEAR_FORMAT };
}
