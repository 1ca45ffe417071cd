// What inference needs from a set of points, in constant memory, and how two such summaries merge.
import { copyRange } from "../core/gather.ts";
import type { Interval } from "../core/interval.ts";
import type { Columns } from "../core/points.ts";
import {
  type CenteredMoments,
  cloneMoments,
  computeVerticalSlope,
  mergeMoments,
} from "../moments/centered-moments.ts";
import { convertFourthMoments, type FourthMoments } from "./fourth-moments.ts";
import { encloseValues } from "./interval.ts";
import {
  createScalarPowerBlock,
  createSimdPowerBlock,
  POWER_BLOCK_SIZE,
  type PowerBlock,
} from "./power-sums.ts";

export interface WeightedColumns extends Columns {
  readonly weights?: Float64Array;
}

/** The weighted mean and variance of (y − x)/(x + y). */
interface RelativeDifferences {
  readonly mean: number;
  readonly variance: number;
}

export interface PointSummary {
  readonly moments: CenteredMoments;
  /** About the centroid and the vertical fit of `moments`, in its units. */
  readonly fourthMoments: FourthMoments;
  readonly domain: Interval;
  readonly range: Interval;
  /** Absent unless every x + y is positive. */
  readonly relativeDifferences?: RelativeDifferences;
}

const INITIAL_EXTRA_SUMS = /* @__PURE__ */ Float64Array.of(
  0,
  0,
  Infinity,
  -Infinity,
  Infinity,
  -Infinity,
  Infinity,
);

let sharedBlock: PowerBlock | undefined;

function getSharedBlock(): PowerBlock {
  sharedBlock ??= createSimdPowerBlock() ?? createScalarPowerBlock();
  return sharedBlock;
}

/** `points` have positive weights, and `moments` are theirs. */
export function summarizePoints(
  points: WeightedColumns,
  moments: CenteredMoments,
  block = getSharedBlock(),
): PointSummary {
  const { x, y, weights } = points;
  const { powerSums, extraSums } = block;
  const origin = (y[0] - x[0]) / (x[0] + y[0]);
  powerSums.fill(0);
  extraSums.set(INITIAL_EXTRA_SUMS);
  for (let start = 0; start < x.length; start += POWER_BLOCK_SIZE) {
    const count = Math.min(POWER_BLOCK_SIZE, x.length - start);
    copyRange(x, start, count, block.x);
    copyRange(y, start, count, block.y);
    if (weights) copyRange(weights, start, count, block.w);
    else block.w.fill(1, 0, count);
    divideValues(block.w, count, moments.unitWeight);
    block.sumDifferences(count, origin);
    divideValues(block.x, count, moments.unitX);
    divideValues(block.y, count, moments.unitY);
    block.sumPowers(count, moments.x, moments.xLow, moments.y, moments.yLow, computeVerticalSlope(moments));
  }
  const fourthMoments: FourthMoments = [];
  for (let i = 0; i < powerSums.length; i++) fourthMoments.push(powerSums[i]);
  const meanOffset = extraSums[0] / moments.weight;
  const variance = Math.max(0, extraSums[1] / moments.weight - meanOffset * meanOffset);
  return {
    moments,
    fourthMoments,
    domain: [extraSums[2] + 0, extraSums[3] + 0],
    range: [extraSums[4] + 0, extraSums[5] + 0],
    relativeDifferences: extraSums[6] > 0 ? { mean: origin + meanOffset, variance } : undefined,
  };
}

function divideValues(values: Float64Array, count: number, unit: number): void {
  if (unit !== 1) for (let i = 0; i < count; i++) values[i] /= unit;
}

export function mergeSummaries(first: PointSummary, second: PointSummary): PointSummary {
  const moments = cloneMoments(first.moments);
  mergeMoments(moments, second.moments);
  const [firstTable, secondTable] = [first, second].map((part) =>
    convertFourthMoments(part.fourthMoments, part.moments, moments, computeVerticalSlope(moments)),
  );
  const secondFraction =
    (second.moments.weight / moments.weight) * (second.moments.unitWeight / moments.unitWeight);
  return {
    moments,
    fourthMoments: firstTable.map((sum, i) => sum + secondTable[i]),
    domain: encloseValues(...first.domain, ...second.domain),
    range: encloseValues(...first.range, ...second.range),
    relativeDifferences:
      first.relativeDifferences &&
      second.relativeDifferences &&
      mergeDifferences(first.relativeDifferences, second.relativeDifferences, secondFraction),
  };
}

/** `fraction` is the second set's share of the total weight. */
function mergeDifferences(
  first: RelativeDifferences,
  second: RelativeDifferences,
  fraction: number,
): RelativeDifferences {
  const gap = second.mean - first.mean;
  return {
    mean: first.mean + fraction * gap,
    variance: (1 - fraction) * (first.variance + fraction * gap * gap) + fraction * second.variance,
  };
}
