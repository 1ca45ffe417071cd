// What Theil–Sen and Passing–Bablok share: from ranked pair slopes to a line.
import {
  createCoincidentPointsError,
  createTooFewPointsError,
  createVerticalLineError,
  FitError,
} from "../../core/error.ts";
import { type Anchor, createAnchor, createFit, type Fit } from "../../core/line.ts";
import { computeMedian, selectByRank } from "../../core/order.ts";
import type { Columns } from "../../core/points.ts";
import { computeMoments } from "../../moments/accumulate.ts";
import { getCentroid } from "../../moments/centered-moments.ts";
import type { SlopeList } from "./lists.ts";
import { sortPoints } from "./sweep.ts";

export interface Ranking {
  readonly slopes: SlopeList;
  /** −1 if the slopes are those of the mirrored points (x, −y). */
  readonly sign: number;
}

/** A median method: how it ranks the slopes of points sorted by x, then y. */
export type Ranker = (sorted: Columns) => Ranking;

export interface MedianLine extends Ranking {
  /** Sorted by x, then y. */
  readonly points: Columns;
  readonly slope: number;
  readonly intercept: number;
}

export function computeMedianLine(columns: Columns, rank: Ranker): MedianLine {
  const n = columns.x.length;
  if (n < 2) throw createTooFewPointsError(n);
  const points = sortPoints(columns);
  const { x, y } = points;
  if (x[0] === x[n - 1]) throw y[0] === y[n - 1] ? createCoincidentPointsError() : createVerticalLineError();
  const { slopes, sign } = rank(points);
  const slope = sign * selectMedianSlope(slopes);
  if (!Number.isFinite(slope)) throw createVerticalLineError();
  return { points, slopes, sign, slope, intercept: computeMedian(computeIntercepts(points, slope)) };
}

function selectMedianSlope({ count, skipped, at }: SlopeList): number {
  const upperRank = Math.floor(count / 2) + 1;
  if (upperRank + skipped > count) {
    throw new FitError(
      "no-direction",
      "The points have no trend, so no slope has the median rank. Check that they follow a line.",
    );
  }
  const [lower, upper = lower] = at(count % 2 === 1 ? [upperRank] : [upperRank - 1, upperRank]);
  return lower === upper ? lower : lower / 2 + upper / 2;
}

/** y − slope·x of each point, with x and y measured from (x0, y0). */
export function computeIntercepts({ x, y }: Columns, slope: number, x0 = 0, y0 = 0): Float64Array {
  const intercepts = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) intercepts[i] = y[i] - y0 - slope * (x[i] - x0);
  return intercepts;
}

/** The point at the median x of the line of `slope` whose residuals have the median 0. */
function computeMedianAnchor(sorted: Columns, slope: number): Anchor {
  const x0 = sorted.x[sorted.x.length >> 1];
  // The y of the point at x0 may be an outlier, which would absorb the digits of the others.
  const y0 = selectByRank(sorted.y.slice(), sorted.y.length >> 1);
  return createAnchor(x0, y0, 0, computeMedian(computeIntercepts(sorted, slope, x0, y0)));
}

export function createMedianFit({ points, slope, intercept }: MedianLine): Fit {
  const centroid = getCentroid(computeMoments(points, {}));
  // The median intercept is exactly 0 where the anchor's would be a rounding error.
  return createFit(slope, computeMedianAnchor(points, slope), centroid, points.x.length, intercept);
}
