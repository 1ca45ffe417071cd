// One segment of the mixture, and its expectation–maximization step.
// Densities are points per unit area, so those of the segments and the clutter add up.
import { EM_TOLERANCE, END_SEARCH, MIN_GROUP_SIZE, SUPPORT_SIGMAS } from "../constants.ts";
import {
  computeRmsDistance,
  createSegment,
  findInBox,
  fitAxis,
  projectOnNormal,
  projectOnTangent,
  type SearchPoints,
  type Segment,
} from "./geometry.ts";
import { getMinSigma, type SigmaFloor } from "./grid.ts";

/** Normalized points, and the lower bound on the σ of their segments. */
export interface Scene extends SearchPoints {
  readonly floor: SigmaFloor;
}

export interface Component {
  readonly segment: Segment;
  /** The upper bound on σ during refinement. */
  readonly maxSigma: number;
  /** The points near the segment or its extension. */
  readonly indices: readonly number[];
  /** Their positions along the segment, from its center. */
  readonly positions: readonly number[];
  /** The density that the segment would have at each of them if it had no ends. */
  readonly lineDensities: readonly number[];
}

export function createComponent(scene: Scene, guess: Segment, maxSigma: number): Component {
  const { x, y, ux, uy, weight } = guess;
  const sigma = Math.max(getMinSigma(scene.floor, guess), Math.min(maxSigma, guess.sigma));
  const halfLength = Math.max(guess.halfLength, sigma);
  const segment = { x, y, ux, uy, halfLength, sigma, weight };
  const peakDensity = weight / (2 * halfLength * sigma * Math.sqrt(2 * Math.PI));
  const indices = findInBox(scene, segment, SUPPORT_SIGMAS * sigma, END_SEARCH.window * halfLength);
  const positions: number[] = [];
  const lineDensities: number[] = [];
  for (let k = 0; k < indices.length; k++) {
    const i = indices[k];
    const z = projectOnNormal(segment, scene.x[i], scene.y[i]) / sigma;
    positions.push(projectOnTangent(segment, scene.x[i], scene.y[i]));
    lineDensities.push(peakDensity * Math.exp(-0.5 * z * z));
  }
  return { segment, maxSigma, indices, positions, lineDensities };
}

export function isAtMaxSigma({ segment, maxSigma }: Component): boolean {
  return segment.sigma >= maxSigma;
}

/** The density of a component at its point number `k`. */
export function getDensity({ segment, positions, lineDensities }: Component, k: number): number {
  return Math.abs(positions[k]) <= segment.halfLength ? lineDensities[k] : 0;
}

/** Adds a component's density to each point's total, or subtracts it if `sign` is −1. */
export function addDensity(totals: number[], component: Component, sign = 1): void {
  const { indices } = component;
  for (let k = 0; k < indices.length; k++) {
    const total = totals[indices[k]] + sign * getDensity(component, k);
    totals[indices[k]] = Math.max(total, 0);
  }
}

/** One step, given the densities of the other segments and of the clutter. `undefined` if too few points remain. */
export function refineComponent(
  scene: Scene,
  component: Component,
  otherDensities: readonly number[],
  clutterDensity: number,
): Component | undefined {
  const { segment, indices, positions, lineDensities } = component;
  const [start, end] = findEnds(component, otherDensities, clutterDensity);
  const memberships: number[] = [];
  for (let k = 0; k < indices.length; k++) {
    const density = positions[k] >= start && positions[k] <= end ? lineDensities[k] : 0;
    memberships.push(density / (density + otherDensities[indices[k]] + clutterDensity));
  }
  const axis = fitAxis(scene, indices, segment, memberships);
  if (!(Math.round(axis.weight) >= MIN_GROUP_SIZE)) return undefined;
  const center = projectOnTangent(segment, axis.x, axis.y);
  return createComponent(scene, createSegment(axis, start - center, end - center), component.maxSigma);
}

export function hasConverged(before: Segment, after: Segment): boolean {
  const change =
    (computeRmsDistance(after, before) + Math.abs(after.sigma - before.sigma)) / after.sigma +
    Math.abs(after.weight / before.weight - 1);
  return change * Math.sqrt(after.weight) < EM_TOLERANCE;
}

let binGains: Float64Array | undefined;

/** The interval in which the segment gains most likelihood, by Kadane's scan over bins of about one point. */
function findEnds(
  { segment, indices, positions, lineDensities }: Component,
  otherDensities: readonly number[],
  clutterDensity: number,
): [number, number] {
  const { window, densityFactor, maxBinCount } = END_SEARCH;
  const binCount = Math.min(Math.ceil(window * segment.weight), maxBinCount);
  binGains ??= new Float64Array(maxBinCount + 1);
  const gains = binGains;
  const expectedCount = (densityFactor * window * segment.weight) / binCount;
  for (let bin = 0; bin <= binCount; bin++) gains[bin] = -expectedCount;
  const origin = -window * segment.halfLength;
  const binsPerLength = binCount / (-2 * origin);
  for (let k = 0; k < indices.length; k++) {
    const ratio = (densityFactor * lineDensities[k]) / (otherDensities[indices[k]] + clutterDensity);
    gains[Math.floor((positions[k] - origin) * binsPerLength)] += Math.log(1 + ratio);
  }
  let maxGain = 0;
  let firstBin = 0;
  let lastBin = -1;
  for (let bin = 0, gain = 0, runStart = 0; bin <= binCount; bin++) {
    if (gain <= 0) {
      gain = 0;
      runStart = bin;
    }
    gain += gains[bin];
    if (gain > maxGain) {
      maxGain = gain;
      firstBin = runStart;
      lastBin = bin;
    }
  }
  let start = Infinity;
  let end = -Infinity;
  for (let k = 0; k < indices.length; k++) {
    const bin = Math.floor((positions[k] - origin) * binsPerLength);
    if (bin < firstBin || bin > lastBin) continue;
    if (positions[k] < start) start = positions[k];
    if (positions[k] > end) end = positions[k];
  }
  return [start, end];
}
