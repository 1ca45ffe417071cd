import { predictY } from "../core/anchor.ts";
import { createInvalidValueError, FitError } from "../core/error.ts";
import { validateFit } from "../core/geometry.ts";
import type { Interval } from "../core/interval.ts";
import type { Fit } from "../core/line.ts";
import type { OptionTable } from "../core/options/descriptor.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import type { Coordinate, Point } from "../core/points.ts";
import { validatePoint } from "../core/validate.ts";
import { createInterval, encloseValues } from "./interval.ts";
import { type BandKind, computeBand } from "./line-estimate.ts";
import type { Report } from "./report.ts";

/**
 * The options of `sampleLine`.
 *
 * @example
 * const options: SampleOptions = { domain: [0, 10], count: 100, band: "prediction" };
 */
export interface SampleOptions {
  /** The first and last x. Default: the extent of the data, which a report and a found line have. */
  readonly domain?: readonly Coordinate[];
  /** The first and last y of a vertical line. Default: the extent of the data. */
  readonly range?: readonly Coordinate[];
  /** The number of rows. Default 50. */
  readonly count?: number;
  /** `"confidence"` (the default) bounds the line, and `"prediction"` one new observation. */
  readonly band?: BandKind;
}

/**
 * One row of `sampleLine`. `low` and `high` are absent where there is no band.
 *
 * @example
 * const rows: LineSample[] = sampleLine(fitVertical([[0, 1], [1, 3]]), { domain: [0, 1] });
 */
export interface LineSample<X = number, Y = number> {
  readonly x: X;
  readonly y: Y;
  readonly low?: Y;
  readonly high?: Y;
}

type SampledFit = Fit &
  Pick<Report, "estimate" | "domain" | "range" | "isXDate" | "isYDate" | "eigenvalues"> & {
    /** Of a line from `findLines`. */
    readonly ends?: readonly [Point, Point];
  };

const OPTIONS = {
  domain: { type: "point" },
  range: { type: "point" },
  count: { type: "integer", range: { min: 2, max: 1e6 }, default: 50 },
  band: { type: "choice", choices: ["confidence", "prediction"], default: "confidence" },
} as const satisfies OptionTable;

/**
 * A line and its band at evenly spaced x, as rows for a chart. An axis that was given as dates has `Date` values;
 * state that in TypeScript as `sampleLine<Date>(report)`.
 *
 * @example
 * const report = analyze({ x: [1, 2, 3, 4], y: [2.1, 3.9, 6.2, 7.8] }, { method: "vertical" });
 * for (const { x, y, low, high } of sampleLine(report, { count: 4 })) console.log(x, y, low, high);
 */
export function sampleLine<X extends number | Date = number, Y extends number | Date = number>(
  fit: SampledFit,
  options?: SampleOptions,
): LineSample<X, Y>[];
export function sampleLine(
  given: SampledFit,
  options: SampleOptions = {},
): LineSample<number | Date, number | Date>[] {
  const fit = validateFit(given);
  validateOptions(options, "total", OPTIONS);
  const { count = OPTIONS.count.default, band = OPTIONS.band.default } = options;
  const isXDate = fit.isXDate || isDate(options.domain?.[0]);
  const isYDate = fit.isYDate || isDate(options.range?.[0]);
  const convertX = (x: number): number | Date => (isXDate ? createDate(x) : x);
  const convertY = (y: number): number | Date => (isYDate ? createDate(y) : y);
  const domain = options.domain ? validatePoint("domain", options.domain) : (fit.domain ?? getExtent(fit, 0));

  if (fit.line.b === 0) {
    const range = options.range ? validatePoint("range", options.range) : getVerticalRange(fit, domain);
    return spaceEvenly(range, count).map((y) => ({ x: convertX(fit.anchor.x), y: convertY(y) }));
  }
  if (!domain) throw createMissingExtentError("domain");
  return spaceEvenly(domain, count).map((position) => {
    // A Date has whole milliseconds, and y must belong to the x that is returned.
    const x = isXDate ? Math.round(position) : position;
    const row = { x: convertX(x), y: convertY(predictY(fit, x)) };
    const limits = fit.estimate && computeBand(fit, fit.estimate, x, band);
    return limits ? { ...row, low: convertY(limits[0]), high: convertY(limits[1]) } : row;
  });
}

function isDate(value: Coordinate | undefined): boolean {
  return typeof value === "object";
}

function createDate(milliseconds: number): Date {
  const date = new Date(Math.round(milliseconds));
  if (Number.isNaN(date.getTime()))
    throw createInvalidValueError("domain", milliseconds, "within the range of a Date");
  return date;
}

function getExtent({ ends }: SampledFit, axis: 0 | 1): Interval | undefined {
  return ends && encloseValues(ends[0][axis], ends[1][axis]);
}

/** A plain fit does not keep the extent of its points. Evenly spaced points with its eigenvalue have about this one. */
function getVerticalRange(fit: SampledFit, domain?: Interval): Interval {
  const { range = getExtent(fit, 1), eigenvalues, centroid, n } = fit;
  if (range) return range;
  if (eigenvalues) return createInterval(centroid[1], Math.sqrt((3 * eigenvalues[0]) / n));
  if (domain) return createInterval(centroid[1], Math.abs(domain[1] - domain[0]) / 2);
  throw createMissingExtentError("range");
}

function createMissingExtentError(option: string): FitError {
  const reason =
    "is required, because this fit does not store the extent of its points. A report of analyze does.";
  return new FitError("invalid-input", reason, { option, subject: option });
}

function spaceEvenly([first, last]: Interval, count: number): number[] {
  const step = last / (count - 1) - first / (count - 1);
  return Array.from({ length: count }, (_, i) => (i === count - 1 ? last : first + step * i));
}
