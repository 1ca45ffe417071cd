// Without a threshold: the points that follow one model, and the scale of their noise.
import { gatherValues } from "../core/gather.ts";
import type { Random } from "../core/random.ts";
import { computeMaxMagnitude } from "../core/units.ts";
import {
  BRIEF_SEARCH,
  FULL_SEARCH,
  MAX_STRUCTURE_ITERATIONS,
  MIN_MINORITY_FREEDOM,
  PILOT_SAMPLE_SIZE,
  RELOCATION_STEPS,
  SIGMA_RATIO,
  THIN_SPREAD_SIGMAS,
} from "./constants.ts";
import {
  type Consensus,
  computeAllScores,
  type Model,
  type NoiseEstimator,
  selectWithin,
} from "./estimator.ts";
import { runForwardSearch } from "./forward-search.ts";
import { composeIndices, createIndices, selectAtMost, thinIndices } from "./indices.ts";
import { createMedianObjective, createSignificanceObjective } from "./objectives.ts";
import { runRansac } from "./ransac.ts";
import { classifyByMixture, fitResidualMixture, hasClutter, relocateMixture } from "./residual-mixture.ts";

export interface Structure<Fitted extends Model> extends Consensus<Fitted> {
  /** That of the residual mixture. Absent if a gap separates the inliers from the outliers. */
  readonly contrast?: number;
}

/** `undefined` if the points determine no model, or are too few to test one. */
export function findStructure<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  random: Random,
): Structure<Fitted> | undefined {
  if (estimator.pointCount < estimator.sampleSize + 2) return undefined;
  const majority = findMajority(estimator, random);
  if (!majority) return undefined;
  return findMinority(estimator, majority, random) ?? trimClutter(estimator, majority);
}

/** Replaces a band by a residual mixture if clutter surrounds it. */
export function trimClutter<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  band: Consensus<Fitted>,
): Structure<Fitted> {
  return hasClutter(estimator, band) ? separateClutter(estimator, band) : band;
}

/** The model of most points: least median of squares, then a forward search. */
export function findMajority<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  random: Random,
): Consensus<Fitted> | undefined {
  const indices = thinIndices(createIndices(estimator.pointCount), PILOT_SAMPLE_SIZE);
  const objective = createMedianObjective(estimator.sampleSize);
  const best = runRansac(estimator, indices, { objective, maxIterations: MAX_STRUCTURE_ITERATIONS, random });
  if (!best) return undefined;
  const inliers = selectWithin(estimator, best.model, best.threshold);
  return runForwardSearch(estimator, { model: best.model, inliers });
}

/** A much thinner structure inside `band`, whose other points are then clutter. */
function findMinority<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  band: Consensus<Fitted>,
  random: Random,
): Structure<Fitted> | undefined {
  const { sigma, spread } = band.model;
  const { sampleSize } = estimator;
  const search = spread > THIN_SPREAD_SIGMAS * sigma ? BRIEF_SEARCH : FULL_SEARCH;
  const indices = thinIndices(band.inliers.toSorted(), search.pointCount);
  const objective = createSignificanceObjective(sigma, sampleSize, indices.length);
  const maxIterations = search.cleanCount / search.inlierFraction ** sampleSize;
  const best = runRansac(estimator, indices, {
    objective,
    maxIterations: Math.min(maxIterations, MAX_STRUCTURE_ITERATIONS),
    random,
  });
  if (!best) return undefined;
  const inliers = selectWithin(estimator, best.model, best.threshold);
  const model = estimator.fit(inliers);
  const minority = model && separateClutter(estimator, { model, inliers });
  if (!minority || minority.inliers.length < sampleSize + MIN_MINORITY_FREEDOM) return undefined;
  return SIGMA_RATIO * minority.model.sigma < sigma ? minority : undefined;
}

export function separateClutter<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  start: Consensus<Fitted>,
): Structure<Fitted> {
  const mixture = fitResidualMixture(estimator, start);
  return { ...mixture, inliers: classifyByMixture(estimator, mixture) };
}

/** The inliers, among all points of `estimator`, of a structure that was found on a sample of them. */
export function extendStructure<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  sample: { readonly estimator: NoiseEstimator<Fitted>; readonly indices: Int32Array },
  { model, inliers, contrast }: Structure<Fitted>,
): Int32Array {
  if (sample.indices.length === estimator.pointCount) return composeIndices(sample.indices, inliers);
  if (contrast !== undefined) {
    let mixture = { model, contrast };
    for (let step = 0; step < RELOCATION_STEPS; step++) mixture = relocateMixture(estimator, mixture);
    return classifyByMixture(estimator, mixture);
  }
  const maxScore = computeMaxMagnitude(gatherValues(computeAllScores(sample.estimator, model), inliers));
  const core = selectAtMost(
    createIndices(estimator.pointCount),
    computeAllScores(estimator, model),
    maxScore,
  );
  return runForwardSearch(estimator, { model, inliers: core }).inliers;
}
