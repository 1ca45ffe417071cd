// Deming's jackknife in O(n): each refit subtracts one point from the moments.
import { FitError } from "../core/error.ts";
import type { Columns } from "../core/points.ts";
import { convertUnit } from "../core/units.ts";
import { getPivotMoments } from "../fit/closed-form/common.ts";
import { computeMajorAxis } from "../fit/closed-form/major-axis.ts";
import {
  type CenteredMoments,
  cloneMoments,
  computeVerticalSlope,
  convertMoments,
} from "../moments/centered-moments.ts";
import { Moments } from "../moments/moments.ts";
import { BLOCK_SIZE } from "../moments/sums.ts";
import type { LineErrors } from "./line-estimate.ts";

type WeightedPoint = readonly [x: number, y: number, weight: number];

/** A refitted line: its slope, and its height above the centroid of all points, in the units of their moments. */
export type Refit = readonly [slope: number, height: number];

/** A point that contributes more than this fraction of a sum cannot be subtracted from it without losing digits. */
export const DOMINANT_FRACTION = 0.9;

/** Shared by all blocks: on a long stream, new arrays would accumulate faster than they are collected. */
let scratch: Float64Array;

/** Accumulates the refits over the points that gave `summary`, in batches of any size. */
export class Jackknife {
  readonly #whole: CenteredMoments;
  readonly #varianceRatio: number;
  /** Each `Refit` as a point. */
  readonly #refits = new Moments();
  /** A dominant point's refit is summed from all the other points instead. */
  readonly #ordinaryPoints = new Moments();
  readonly #dominantPoints: WeightedPoint[] = [];
  #hasFailed = false;

  constructor({ summary }: Pick<Moments, "summary">, varianceRatio = 1) {
    this.#whole = summary;
    this.#varianceRatio = varianceRatio;
  }

  addAll({ x, y }: Columns, weights?: Float64Array): this {
    for (let start = 0; start < x.length && !this.#hasFailed; start += BLOCK_SIZE) {
      const end = start + BLOCK_SIZE;
      this.#tryRefit(() =>
        this.#addBlock(x.subarray(start, end), y.subarray(start, end), weights?.subarray(start, end)),
      );
    }
    return this;
  }

  #addBlock(x: Float64Array, y: Float64Array, weights?: Float64Array): void {
    scratch ??= new Float64Array(3 * BLOCK_SIZE);
    const [slopes, heights, mask] = [0, 1, 2].map((k) =>
      scratch.subarray(k * x.length, (k + 1) * x.length).fill(0),
    );
    const remainder = cloneMoments(this.#whole);
    for (let i = 0; i < x.length; i++) {
      const weight = weights ? weights[i] : 1;
      if (weight === 0) continue;
      if (subtractPoint(remainder, this.#whole, x[i], y[i], weight) > DOMINANT_FRACTION) {
        this.#dominantPoints.push([x[i], y[i], weight]);
        continue;
      }
      slopes[i] = computeMajorAxis(remainder, this.#varianceRatio).slope;
      heights[i] = computeRelativeHeight(remainder, slopes[i], this.#whole);
      mask[i] = 1;
    }
    this.#refits.addAll({ x: slopes, y: heights }, { weights: mask });
    this.#ordinaryPoints.addAll(
      { x, y },
      { weights: weights ? mask.map((flag, i) => flag * weights[i]) : mask },
    );
  }

  /** Undefined if one of the refits has no finite slope. */
  computeErrors(): LineErrors | undefined {
    const refits = new Moments().merge(this.#refits);
    for (const omitted of this.#dominantPoints) {
      const remainder = new Moments().merge(this.#ordinaryPoints);
      for (const point of this.#dominantPoints) if (point !== omitted) remainder.add(...point);
      this.#tryRefit(() => refits.add(...computeRefit(remainder.summary, this.#whole, this.#varianceRatio)));
    }
    return this.#hasFailed ? undefined : computeJackknifeErrors(refits.summary, this.#whole);
  }

  #tryRefit(refit: () => void): void {
    try {
      refit();
    } catch (error) {
      if (!(error instanceof FitError)) throw error;
      this.#hasFailed = true;
    }
  }
}

/** Sets `remainder` to `whole` without one point. Returns the largest fraction of a sum that the point contributed. */
export function subtractPoint(
  remainder: CenteredMoments,
  whole: CenteredMoments,
  x: number,
  y: number,
  userWeight: number,
): number {
  const weight = userWeight / whole.unitWeight;
  const dx = x / whole.unitX - whole.x - whole.xLow;
  const dy = y / whole.unitY - whole.y - whole.yLow;
  remainder.weight = whole.weight - weight;
  const weightRatio = weight / remainder.weight;
  const gapWeight = weightRatio * whole.weight;
  remainder.xLow = whole.xLow - weightRatio * dx;
  remainder.yLow = whole.yLow - weightRatio * dy;
  remainder.sxx = whole.sxx - gapWeight * dx * dx;
  remainder.sxy = whole.sxy - gapWeight * dx * dy;
  remainder.syy = whole.syy - gapWeight * dy * dy;
  return Math.max(
    weight / whole.weight,
    1 - remainder.sxx / whole.sxx || 0,
    1 - remainder.syy / whole.syy || 0,
  );
}

/** The Deming line of `moments`, relative to `whole`. */
export function computeRefit(moments: CenteredMoments, whole: CenteredMoments, varianceRatio: number): Refit {
  const converted = convertMoments(getPivotMoments(moments), whole.unitX, whole.unitY, whole.unitWeight);
  const { slope } = computeMajorAxis(converted, varianceRatio);
  return [slope, computeRelativeHeight(converted, slope, whole)];
}

/** The height above the centroid of `whole` of the line with `slope` through the centroid of `moments`. */
export function computeRelativeHeight(
  moments: CenteredMoments,
  slope: number,
  whole: CenteredMoments,
): number {
  const dx = moments.x - whole.x + (moments.xLow - whole.xLow);
  return moments.y - whole.y + (moments.yLow - whole.yLow) - slope * dx;
}

/** Standard errors from the moments of the refits: SE² = (n − 1)/n · Σ(θᵢ − θ̄)². */
export function computeJackknifeErrors(refits: CenteredMoments, whole: CenteredMoments): LineErrors {
  const inflation = (refits.n - 1) / refits.n;
  const heightPerSlope = convertUnit(computeVerticalSlope(refits), refits.unitY, refits.unitX);
  return {
    waistOffset: 0 - heightPerSlope * whole.unitX,
    heightSE: Math.sqrt(inflation * refits.residual) * refits.unitY * whole.unitY,
    slopeSE: convertUnit(Math.sqrt(inflation * refits.sxx) * refits.unitX, whole.unitY, whole.unitX),
  };
}
