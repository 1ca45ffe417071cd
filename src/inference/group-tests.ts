// Tests of whether several lines share a slope, and whether parallel lines share an intercept.

import { centerX, centerY } from "../core/anchor.ts";
import type { Interval } from "../core/interval.ts";
import type { Fit } from "../core/line.ts";
import { convertUnit } from "../core/units.ts";
import { getResidualSum } from "../fit/closed-form/common.ts";
import { computeMoments } from "../moments/accumulate.ts";
import {
  type CenteredMoments,
  cloneMoments,
  computeVerticalSlope,
  convertMoments,
  mergeMoments,
} from "../moments/centered-moments.ts";
import { computeChiSquarePValue, computeFPValue, getStudentCritical } from "./distributions.ts";
import { createInterval } from "./interval.ts";
import type { LineEstimate } from "./line-estimate.ts";
import type { GroupTest } from "./report.ts";

export interface GroupTests {
  readonly commonSlope: number;
  readonly commonSlopeCI?: Interval;
  readonly slopeTest?: GroupTest;
  readonly interceptTest?: GroupTest;
}

/** What the tests keep of a group. */
export interface GroupLine extends Pick<Fit, "anchor" | "slope"> {
  readonly moments: CenteredMoments;
  readonly estimate?: LineEstimate;
  readonly isClassical: boolean;
}

export function sumValues<Item>(
  items: readonly Item[],
  getValue: (item: Item, index: number) => number,
): number {
  return items.reduce((sum, item, index) => sum + getValue(item, index), 0);
}

/** The moments of all groups together, and those of each group in the same units. */
export function poolMoments(groups: readonly GroupLine[]): {
  pooled: CenteredMoments;
  parts: CenteredMoments[];
} {
  const pooled = cloneMoments(groups[0].moments);
  for (const { moments } of groups.slice(1)) mergeMoments(pooled, moments);
  const parts = groups.map(({ moments }) =>
    convertMoments(moments, pooled.unitX, pooled.unitY, pooled.unitWeight),
  );
  return { pooled, parts };
}

/** Σw·e² about the line of `slope` through the centroid. */
export function sumSquaredResiduals(moments: CenteredMoments, slope: number): number {
  return getResidualSum(moments) + moments.sxx * (slope - computeVerticalSlope(moments)) ** 2;
}

export function createChiSquareTest(statistic: number, df: number): GroupTest | undefined {
  if (!Number.isFinite(statistic)) return undefined;
  return { distribution: "chi-square", statistic, df, pValue: computeChiSquarePValue(statistic, df) };
}

function createFTest(statistic: number, df: number, denominatorDf: number): GroupTest | undefined {
  if (!Number.isFinite(statistic)) return undefined;
  return {
    distribution: "F",
    statistic,
    df,
    denominatorDf,
    pValue: computeFPValue(statistic, df, denominatorDf),
  };
}

/** Analysis of covariance: separate lines against parallel lines, and those against one line. */
export function compareByFTests(groups: readonly GroupLine[], level: number): GroupTests {
  const { pooled, parts } = poolMoments(groups);
  const df = groups.length - 1;
  const sxx = sumValues(parts, (part) => part.sxx);
  const slope = sumValues(parts, (part) => part.sxy) / sxx;
  const separateSum = sumValues(parts, getResidualSum);
  const slopeSum = sumValues(parts, (part) => part.sxx * (computeVerticalSlope(part) - slope) ** 2);
  const separateDf = pooled.n - 2 * groups.length;
  const parallelDf = separateDf + df;
  const parallelVariance = (separateSum + slopeSum) / parallelDf;
  const interceptSum = Math.max(0, getResidualSum(pooled) - separateSum - slopeSum);
  const toUserUnits = (value: number): number => convertUnit(value, pooled.unitY, pooled.unitX);
  const halfWidth = getStudentCritical(level, parallelDf) * Math.sqrt(parallelVariance / sxx);
  const hasScatter = separateSum > 0;
  return {
    commonSlope: toUserUnits(slope),
    commonSlopeCI: createInterval(toUserUnits(slope), toUserUnits(halfWidth)),
    slopeTest: hasScatter
      ? createFTest(slopeSum / df / (separateSum / separateDf), df, separateDf)
      : undefined,
    interceptTest: hasScatter ? createFTest(interceptSum / df / parallelVariance, df, parallelDf) : undefined,
  };
}

/** A group's line at one x, where the error of its height is independent of the slope. */
export interface GroupHeight {
  readonly x: number;
  /** The line's y at `x`, minus the common slope times `x`. */
  readonly intercept: number;
  readonly standardError: number;
}

/** Wald's statistic of equal intercepts, whose covariance is diagonal but for the error of the common slope. */
export function computeInterceptStatistic(heights: readonly GroupHeight[], slopeSE: number): number {
  const scale = heights[0].standardError;
  const weights = heights.map(({ standardError }) => (scale / standardError) ** 2);
  const x = heights.map((height) => (height.x * slopeSE) / scale);
  const y = heights.map(({ intercept }) => intercept / scale);
  if (![weights, x, y].every((values) => values.every(Number.isFinite))) return NaN;
  const { sxx, sxy, residual, unitX, unitY, unitWeight } = computeMoments({ x, y }, { weights });
  const explained = sxx > 0 ? (sxy * sxy) / sxx : 0;
  return (residual + explained / (1 + sxx * unitX * unitWeight * unitX)) * unitY * unitWeight * unitY;
}

/** Wald's tests from each group's own standard errors, with Welch's (1951) correction for their degrees of freedom. */
export function compareByWaldTests(
  groups: readonly Required<GroupLine>[],
  level: number,
  hasIntercepts: boolean,
): GroupTests {
  const scale = groups[0].estimate.slopeSE;
  const weights = groups.map(({ estimate }) => (scale / estimate.slopeSE) ** 2);
  const weightSum = sumValues(weights, (weight) => weight);
  const commonSlope = sumValues(groups, ({ slope }, i) => (weights[i] / weightSum) * slope);
  const slopeSE = scale / Math.sqrt(weightSum);
  const dfs = groups.map(({ estimate }) => estimate.degreesOfFreedom ?? Infinity);
  const slopeStatistic = sumValues(
    groups,
    ({ slope, estimate }) => ((slope - commonSlope) / estimate.slopeSE) ** 2,
  );
  const { anchor: origin } = groups[0];
  const heights = groups.map(({ anchor, slope, estimate }) => {
    const x = centerX(origin, anchor.x) + anchor.xLow + estimate.waistOffset;
    const y = centerY(origin, anchor.y) + anchor.yLow + slope * estimate.waistOffset;
    return { x, intercept: y - commonSlope * x, standardError: estimate.heightSE };
  });
  const heightWeights = heights.map(({ standardError }) => (heights[0].standardError / standardError) ** 2);
  // The waist of a jackknife, sandwich or rank estimate is itself estimated, so its height's error is less certain.
  const heightDfs = groups.map(({ isClassical, moments }, i) => (isClassical ? dfs[i] : (moments.n - 2) / 2));
  return {
    commonSlope,
    commonSlopeCI: createInterval(commonSlope, computePooledCritical(weights, dfs, level) * slopeSE),
    slopeTest: createWelchTest(slopeStatistic, weights, dfs),
    interceptTest: hasIntercepts
      ? createWelchTest(computeInterceptStatistic(heights, slopeSE), heightWeights, heightDfs)
      : undefined,
  };
}

/**
 * The half-width, in nominal standard errors, of the interval of a mean whose `weights` are estimated: Meier's (1953)
 * correction, with Satterthwaite's degrees of freedom.
 */
export function computePooledCritical(
  weights: readonly number[],
  dfs: readonly number[],
  level: number,
): number {
  const weightSum = sumValues(weights, (weight) => weight);
  const fractions = weights.map((weight) => weight / weightSum);
  const inflation = 1 + 4 * sumValues(fractions, (fraction, i) => (fraction * (1 - fraction)) / dfs[i]);
  const pooledDf = 1 / sumValues(fractions, (fraction, i) => (fraction * fraction) / dfs[i]);
  return getStudentCritical(level, pooledDf) * Math.sqrt(inflation);
}

function createWelchTest(
  statistic: number,
  weights: readonly number[],
  dfs: readonly number[],
): GroupTest | undefined {
  const count = weights.length;
  const weightSum = sumValues(weights, (weight) => weight);
  const correction =
    sumValues(weights, (weight, i) => (1 - weight / weightSum) ** 2 / dfs[i]) / (count * count - 1);
  if (correction === 0) return createChiSquareTest(statistic, count - 1);
  return createFTest(
    statistic / (count - 1) / (1 + 2 * (count - 2) * correction),
    count - 1,
    1 / (3 * correction),
  );
}
