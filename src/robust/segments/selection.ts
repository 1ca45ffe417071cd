// Model selection: a change to the mixture is accepted if it shortens the description of the points.
import {
  BAND_SIGMAS,
  BLOB_ASPECT_RATIO,
  COST_FRACTION,
  COST_SCALE,
  FLANK_SIGMAS,
  LINE_ASPECT_RATIO,
  MIN_WIDE_SUPPORT,
  SHARED_NOISE,
  TRIAL_STEPS,
} from "../constants.ts";
import { compareWithCloud } from "./cloud.ts";
import { type Component, createComponent, getDensity } from "./component.ts";
import { hasIndependentPoints } from "./diagnostics.ts";
import { computeAspectRatio, findInBox, projectOnNormal, type Segment } from "./geometry.ts";
import {
  computeLogLikelihood,
  findMembers,
  type Mixture,
  refineMixture,
  replaceComponents,
} from "./mixture.ts";

export interface Criteria {
  /** The multiplier of the segments' costs. */
  readonly penaltyScale: number;
  /** The upper bound on σ during refinement. */
  readonly maxSigma: number;
  /** A segment with a larger σ must show that its residuals are noise. */
  readonly sharedSigmaLimit: number;
}

/** In nats: the direction and offset to their precision, then the ends and σ. */
function computeSegmentCost({ scene, area }: Mixture, { halfLength, sigma }: Segment): number {
  const logCount = Math.log(scene.x.length);
  const parameterCost = Math.max(2, Math.log(area / (10 * sigma * halfLength)) + 1.5 * logCount);
  // The ends are two of the points. The offset of 3 lets eight points make a line.
  return COST_SCALE * (2 * parameterCost + 2 * logCount - 3);
}

function sumCosts(mixture: Mixture, components: readonly Component[]): number {
  return components.reduce((sum, { segment }) => sum + computeSegmentCost(mixture, segment), 0);
}

/** The gain in penalized log-likelihood from `before` to `after`. */
export function computeGain(before: Mixture, after: Mixture, penaltyScale = 1): number {
  const added = after.components.filter((component) => !before.components.includes(component));
  const removed = before.components.filter((component) => !after.components.includes(component));
  const cost = sumCosts(after, added) - sumCosts(before, removed);
  return computeLogLikelihood(after) - computeLogLikelihood(before) - penaltyScale * cost;
}

/** The mixture with the refined `guesses` in place of `removed`, if they are lines and the change is a gain. */
export function tryReplacement(
  mixture: Mixture,
  removed: readonly Component[],
  guesses: readonly Segment[],
  criteria: Criteria,
): Mixture | undefined {
  const { penaltyScale, maxSigma } = criteria;
  const fixedCount = mixture.components.length - removed.length;
  const added = guesses.map((guess) => createComponent(mixture.scene, guess, maxSigma));
  const early = refineMixture(replaceComponents(mixture, removed, added), TRIAL_STEPS.early, added.length);
  const leniency = guesses.length > removed.length ? 1 / TRIAL_STEPS.leniency : TRIAL_STEPS.leniency;
  if (computeGain(mixture, early, leniency * penaltyScale) <= 0) return undefined;
  const trial = refineMixture(early, TRIAL_STEPS.late, early.components.length - fixedCount);
  const refined = trial.components.slice(fixedCount);
  if (refined.length < guesses.length || computeGain(mixture, trial, penaltyScale) <= 0) return undefined;
  return refined.every((component) => isLine(trial, component, criteria)) ? trial : undefined;
}

/** False for a blob, for a chain of unrelated objects, and for a strip of clutter that is denser than average. */
export function isLine(
  mixture: Mixture,
  component: Component,
  { penaltyScale, sharedSigmaLimit }: Criteria,
): boolean {
  const { segment, indices } = component;
  if (computeAspectRatio(segment) < BLOB_ASPECT_RATIO) return false;
  const isWide = segment.sigma > sharedSigmaLimit;
  if (isWide && !isExplainedByNoise(mixture, component)) return false;
  const cost = penaltyScale * computeSegmentCost(mixture, segment);
  const cloud = compareWithCloud(mixture, component);
  const costFraction = isWide
    ? COST_FRACTION.wide * Math.sqrt(cloud.clutterFraction)
    : COST_FRACTION.cloud * cloud.clutterFraction;
  if (cloud.gain < costFraction * cost) return false;
  const flankDensity = estimateFlankDensity(mixture, segment);
  if (flankDensity <= mixture.clutterDensity) return true;
  let gain = -segment.weight;
  for (let k = 0; k < indices.length; k++) {
    const density = getDensity(component, k);
    gain += Math.log1p(density / (mixture.densities[indices[k]] - density + flankDensity));
  }
  return gain > COST_FRACTION.flank * cost;
}

/** Whether the width of a segment is noise. If other lines do not share its σ, only its residuals can show this. */
export function isExplainedByNoise(mixture: Mixture, component: Component): boolean {
  const { segment } = component;
  return (
    segment.weight >= Math.min(MIN_WIDE_SUPPORT.count, MIN_WIDE_SUPPORT.fraction * mixture.scene.x.length) &&
    computeAspectRatio(segment) > LINE_ASPECT_RATIO &&
    hasIndependentPoints(mixture.scene, findMembers(mixture, component), segment)
  );
}

/** The density of the clutter in the more crowded of the two strips beside a segment. */
function estimateFlankDensity({ scene, densities, clutterDensity }: Mixture, segment: Segment): number {
  const { sigma, halfLength } = segment;
  const counts = [0, 0];
  let nearCount = 0;
  for (const i of findInBox(scene, segment, FLANK_SIGMAS * sigma, halfLength)) {
    const z = projectOnNormal(segment, scene.x[i], scene.y[i]) / sigma;
    if (Math.abs(z) <= BAND_SIGMAS) continue;
    const membership = clutterDensity / (clutterDensity + densities[i]);
    counts[Number(z > 0)] += membership;
    if (Math.abs(z) < 2 * BAND_SIGMAS) nearCount += membership;
  }
  const countPerSigma = Math.max(
    Math.max(...counts) / (FLANK_SIGMAS - BAND_SIGMAS),
    nearCount / (2 * BAND_SIGMAS),
  );
  return countPerSigma / (2 * halfLength * sigma);
}

/**
 * The largest σ that the sensor's noise explains. Lines from one sensor share a noise level, which a low quantile
 * estimates, because a segment that spans several objects has a larger σ.
 */
export function computeSharedSigmaLimit({ components }: Mixture): number {
  const lines = components
    .map(({ segment }) => segment)
    .filter((segment) => computeAspectRatio(segment) > LINE_ASPECT_RATIO)
    .sort((first, second) => first.sigma - second.sigma);
  const pointCount = lines.reduce((sum, { weight }) => sum + weight, 0);
  // A few points may understate σ by two standard errors.
  const maxRatio = SHARED_NOISE.maxRatio * Math.exp(2 / Math.sqrt(pointCount));
  let rank = SHARED_NOISE.quantile * pointCount;
  for (const { sigma, weight } of lines) {
    rank -= weight;
    if (rank <= 0) return maxRatio * sigma;
  }
  return Infinity;
}
