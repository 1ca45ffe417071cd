// Tests of a segment's residuals. Those of one noisy line are independent and normal.
import { computeMedian } from "../../core/order.ts";
import type { Columns } from "../../core/points.ts";
import { LACK_OF_FIT_SCORE, MIN_NEIGHBOR_RATIO, NORMAL_QUARTILE, SIDE_CUT_SIGMAS } from "../constants.ts";
import { projectOnNormal, projectOnTangent, type Segment } from "./geometry.ts";

/**
 * Whether neighbors differ in residual (von Neumann, 1941) and in position as much as independent points would.
 * In a chain of corners or clumps they do not.
 */
export function hasIndependentPoints(
  { x, y }: Columns,
  members: readonly number[],
  segment: Segment,
): boolean {
  if (members.length < 3) return false;
  const ordered = members
    .map((i) => ({
      position: projectOnTangent(segment, x[i], y[i]),
      residual: projectOnNormal(segment, x[i], y[i]),
    }))
    .sort((first, second) => first.position - second.position);
  const differences = new Float64Array(ordered.length - 1);
  const gaps = new Float64Array(ordered.length - 1);
  for (let k = 0; k < gaps.length; k++) {
    differences[k] = Math.abs(ordered[k + 1].residual - ordered[k].residual);
    gaps[k] = ordered[k + 1].position - ordered[k].position;
  }
  const expectedDifference = Math.SQRT2 * NORMAL_QUARTILE * segment.sigma;
  const expectedGap = (Math.LN2 * 2 * segment.halfLength) / ordered.length;
  return (
    Math.min(computeMedian(differences) / expectedDifference, computeMedian(gaps) / expectedGap) >
    MIN_NEIGHBOR_RATIO
  );
}

/** Assigns a point to one of two parts, by its position t along a segment and its residual z in σ. */
export type Cut = (t: number, z: number) => boolean;

/** Lines that were fitted as one lie end to end, cross, or lie side by side. */
const END_TO_END: Cut = (t) => t > 0;
const CROSSING: Cut = (t, z) => t * z > 0;
const SIDE_BY_SIDE: readonly Cut[] = [(_, z) => z > SIDE_CUT_SIGMAS, (_, z) => z < -SIDE_CUT_SIGMAS];
export const ALL_CUTS: readonly Cut[] = [END_TO_END, CROSSING, ...SIDE_BY_SIDE];

/** The cuts that the moments of the residuals support. */
export function proposeCuts({ x, y }: Columns, members: readonly number[], segment: Segment): Cut[] {
  // Products of Legendre polynomials in t and Hermite polynomials in z, each scaled to unit variance.
  let bend = 0;
  let step = 0;
  let crossing = 0;
  let skewness = 0;
  let kurtosis = 0;
  for (const i of members) {
    const t = projectOnTangent(segment, x[i], y[i]) / segment.halfLength;
    const z = projectOnNormal(segment, x[i], y[i]) / segment.sigma;
    const quadratic = Math.sqrt(5 / 4) * (3 * t * t - 1);
    bend += quadratic * z;
    step += Math.sqrt(7 / 4) * (5 * t * t - 3) * t * z;
    crossing += (quadratic * (z * z - 1)) / Math.SQRT2;
    skewness += ((z * z - 3) * z) / Math.sqrt(6);
    kurtosis += ((z * z - 6) * z * z + 3) / Math.sqrt(24);
  }
  const limit = LACK_OF_FIT_SCORE * Math.sqrt(members.length);
  const cuts: Cut[] = [];
  if (Math.hypot(bend, step) > 2 * limit) cuts.push(END_TO_END);
  if (crossing > limit) cuts.push(CROSSING);
  if (-kurtosis > limit || Math.abs(skewness) > limit) cuts.push(...SIDE_BY_SIDE);
  return cuts;
}
