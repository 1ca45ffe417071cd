// Inference for the median methods. The slope's limits are the slopes at which Kendall's test just rejects.

import type { Interval } from "../core/interval.ts";
import type { Fit } from "../core/line.ts";
import { computeMedian } from "../core/order.ts";
import type { Columns } from "../core/points.ts";
import {
  computeIntercepts,
  computeMedianLine,
  createMedianFit,
  type MedianLine,
} from "../fit/slopes/median-line.ts";
import { getPassingBablokRanker } from "../fit/slopes/passing-bablok.ts";
import { rankTheilSen } from "../fit/slopes/theil-sen.ts";
import { getNormalCritical } from "./distributions.ts";
import { type AnalysisInput, type AnalysisSettings, getPoints } from "./input.ts";
import { encloseValues } from "./interval.ts";
import {
  computeKendallPValue,
  computeKendallStatistics,
  computeScoreVariance,
  correlateRanks,
  type KendallStatistics,
} from "./kendall.ts";
import { getInterceptInterval } from "./line-estimate.ts";
import { testLinearity } from "./linearity.ts";
import type { InferenceResult } from "./method.ts";
import { createNote, type Note } from "./notes.ts";
import { createRankEnvelope, createRankEstimate } from "./rank-band.ts";
import { type RankedResiduals, rankResiduals } from "./ranked-residuals.ts";
import type { Intervals } from "./report.ts";
import { combineColumns, getRoundingError, mergeTies } from "./rounding.ts";

/** An interval, or the reason why there is none. */
type Limits = Interval | string;

const TOO_FEW_POINTS = "there are too few distinct points for this confidence level";
const LINEARITY_SIGNIFICANCE = 0.05;
/** A limit further than this from 1 is never taken for a rounded 1. */
const MAX_SLOPE_ROUNDING = 1e-9;

const WIDENED_NOTE = /* @__PURE__ */ createNote(
  "widened-intercept-interval",
  "x has both signs, where the 1983 limits of the intercept are too narrow. These also allow for the scatter.",
);
const TIED_NOTE = /* @__PURE__ */ createNote(
  "no-slope-test",
  "All values are tied, so there is no rank test of the slope.",
);
const NO_LINEARITY_NOTE = /* @__PURE__ */ createNote(
  "no-linearity-test",
  "The cusum test of linearity needs points on both sides of the line.",
);
const NONLINEARITY_NOTE = /* @__PURE__ */ createNote(
  "nonlinearity",
  "The cusum test indicates a curve, so the slope and intercept may not describe the whole range.",
);

export function inferTheilSen(input: AnalysisInput, { level, nullSlope }: AnalysisSettings): InferenceResult {
  const line = computeMedianLine(getPoints(input), rankTheilSen);
  const { points, slopes } = line;
  const trend = computeKendallStatistics(points);
  const critical = getNormalCritical(level);
  const scoreVariance = trend.intervalVariance;
  const halfWidth = critical * Math.sqrt(scoreVariance);
  const slopeLimits =
    scoreVariance > 0
      ? selectSlopeLimits(
          line,
          Math.round((slopes.count - halfWidth) / 2),
          Math.round((slopes.count + halfWidth) / 2) + 1,
        )
      : "too many of the values are tied";
  const fit = createMedianFit(line);
  const residuals = rankResiduals(line, Infinity);
  const { intervals, notes } = createRankIntervals(fit, slopeLimits, {
    line,
    residuals,
    scoreVariance,
    critical,
  });
  const { score, variance } =
    nullSlope === 0 ? trend : correlateRanks(points.x, combineAndMergeTies(points, -nullSlope));
  const slopePValue = computeKendallPValue(score, variance, 1);
  if (slopePValue === undefined) notes.push(TIED_NOTE);
  const statistics = Number.isNaN(trend.tau) ? {} : { kendallTau: trend.tau };
  return { fit, intervals, statistics, slopePValue, notes };
}

export function inferPassingBablok(input: AnalysisInput, settings: AnalysisSettings): InferenceResult {
  const { level, nullSlope, variant } = settings;
  const isClassic = variant !== "equivariant";
  const line = computeMedianLine(getPoints(input), getPassingBablokRanker(variant));
  const { points, slopes, slope, sign } = line;
  const { x } = points;
  const trend = computeKendallStatistics(points);
  const critical = getNormalCritical(level);
  const scoreVariance = computeScoreVariance(x.length);
  const halfWidth = critical * Math.sqrt(scoreVariance);
  const lowRank = Math.round((slopes.count - halfWidth) / 2);
  // Absolute slopes bound only the size of the slope. Its sign needs a test of its own.
  const slopeLimits =
    isClassic || lowRank < 1 || Math.abs(trend.score) > halfWidth
      ? selectSlopeLimits(line, lowRank, slopes.count - lowRank + 1)
      : "the points do not show whether y rises or falls with x";
  // The 1983 limits allow only for the slope's error, which hardly moves the line in the middle of the points.
  const uses1983Limits = isClassic && (x[0] >= 0 || x[x.length - 1] <= 0);
  const fit = createMedianFit(line);
  // The classic rule projects points perpendicularly. The equivariant one must not depend on the units.
  const residuals = rankResiduals(line, isClassic ? 1 / slope : slope);
  const context = { line, residuals, scoreVariance, critical, uses1983Limits };
  const { intervals, notes } = createRankIntervals(fit, slopeLimits, context);
  if (isClassic && !uses1983Limits && intervals?.interceptCI) notes.push(WIDENED_NOTE);

  const slopePValue = testPassingBablokSlope(line, trend, nullSlope, isClassic ? sign : nullSlope);
  if (slopePValue === undefined) notes.push(TIED_NOTE);
  const linearity = testLinearity(residuals);
  if (!linearity) notes.push(NO_LINEARITY_NOTE);
  else if (linearity.pValue < LINEARITY_SIGNIFICANCE) notes.push(NONLINEARITY_NOTE);
  return { fit, intervals, statistics: linearity && { linearity }, slopePValue, notes };
}

function combineAndMergeTies(sorted: Columns, factor: number): Float64Array {
  const combined = combineColumns(sorted, factor);
  mergeTies(combined);
  return combined.values;
}

/** The test that the interval inverts: of y + `xFactor`·x against y − `nullSlope`·x, with ties counted for the null. */
function testPassingBablokSlope(
  { points, sign }: MedianLine,
  trend: KendallStatistics,
  nullSlope: number,
  xFactor: number,
): number | undefined {
  // The method takes the sign of the slope from the trend, so only the trend can reject 0 or the other sign.
  if (sign * nullSlope <= 0) return computeKendallPValue(trend.score, trend.variance, 1);
  const { score, tiedPairCount } = correlateRanks(
    combineAndMergeTies(points, xFactor),
    combineAndMergeTies(points, -nullSlope),
  );
  return computeKendallPValue(score, computeScoreVariance(points.x.length), tiedPairCount + 1);
}

function selectSlopeLimits(
  { points, slopes, sign, slope }: MedianLine,
  lowRank: number,
  highRank: number,
): Limits {
  if (lowRank < 1 || highRank > slopes.count) return TOO_FEW_POINTS;
  const limits = highRank + slopes.skipped > slopes.count ? [Infinity] : slopes.at([lowRank, highRank]);
  if (!limits.every(Number.isFinite)) return "the range of plausible slopes includes the vertical";
  // The estimate is included so that rounding cannot leave it outside.
  return encloseValues(slope, ...limits.map((limit) => roundToOne(sign * limit, points)));
}

/** 1 if `slope` differs from it only by the rounding of the coordinates; otherwise `slope`. */
function roundToOne(slope: number, { x, y }: Columns): number {
  if (Math.abs(slope - 1) > MAX_SLOPE_ROUNDING) return slope;
  let [maxError, minGap] = [0, Infinity];
  for (let i = 0; i < x.length; i++) {
    maxError = Math.max(maxError, getRoundingError(x[i]) + getRoundingError(y[i]));
    if (x[i] > x[i - 1]) minGap = Math.min(minGap, x[i] - x[i - 1]);
  }
  return Math.abs(slope - 1) * minGap <= maxError ? 1 : slope;
}

interface RankContext {
  readonly line: MedianLine;
  readonly residuals: RankedResiduals;
  /** The variance of Kendall's score from which the slope's limits were taken. */
  readonly scoreVariance: number;
  readonly critical: number;
  readonly uses1983Limits?: boolean;
}

function createRankIntervals(
  fit: Fit,
  slopeCI: Limits,
  { line, residuals, scoreVariance, critical, uses1983Limits }: RankContext,
): { intervals?: Intervals; notes: Note[] } {
  if (typeof slopeCI === "string")
    return { notes: [createNote("no-intervals", `No confidence intervals: ${slopeCI}.`)] };
  const envelope = createRankEnvelope(fit, line.points, slopeCI, critical);
  const estimate = envelope && createRankEstimate(fit, envelope, residuals, scoreVariance, critical);
  const interceptCI = uses1983Limits
    ? encloseValues(
        fit.intercept,
        ...slopeCI.map((slope) => computeMedian(computeIntercepts(line.points, slope))),
      )
    : envelope && getInterceptInterval(fit, { envelopes: [envelope] });
  const missing = interceptCI ? "the band" : "the intercept or the band";
  return {
    intervals: {
      intervalMethod: "rank",
      slopeCI,
      ...(interceptCI && { interceptCI }),
      ...(estimate && { estimate }),
    },
    notes: envelope
      ? []
      : [createNote("no-intercept-interval", `No interval for ${missing}: ${TOO_FEW_POINTS}.`)],
  };
}
