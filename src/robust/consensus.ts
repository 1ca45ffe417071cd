// With a threshold: the largest set of points that lie within it of their own least squares fit.
import { createInvalidValueError } from "../core/error.ts";
import { createRandom } from "../core/random.ts";
import { MAX_CONSENSUS_ITERATIONS, MAX_REFITS, MIN_PILOT_FRACTION, PILOT_SAMPLE_SIZE } from "./constants.ts";
import { type Estimator, selectWithin } from "./estimator.ts";
import { createIndices, selectAtMost, thinIndices } from "./indices.ts";
import { createConsensusObjective } from "./objectives.ts";
import { countRequiredSamples, runRansac } from "./ransac.ts";

export interface ConsensusOptions {
  readonly sampleIndices: Int32Array;
  /** In the units of the input. */
  readonly threshold: number;
  /** The length of one unit of the estimator's distances, in the units of the input. */
  readonly unit: number;
  readonly seed: number | undefined;
  /** Fits `inliers` as the final result will, and returns every point's distance in the units of the input. */
  readonly computeFitDistances: (inliers: Int32Array) => Float64Array;
}

export function findConsensus<Fitted>(estimator: Estimator<Fitted>, options: ConsensusOptions): Int32Array {
  const { threshold, unit, computeFitDistances } = options;
  const objective = createConsensusObjective(threshold / unit);
  const random = createRandom(options.seed);
  // A pilot sample suffices for a large consensus, and is several times faster.
  const pilotIndices = thinIndices(options.sampleIndices, PILOT_SAMPLE_SIZE);
  const pilotIterations = Math.min(
    MAX_CONSENSUS_ITERATIONS,
    countRequiredSamples(MIN_PILOT_FRACTION, estimator.sampleSize),
  );
  let best = runRansac(estimator, pilotIndices, { objective, maxIterations: pilotIterations, random });
  if (!best || best.inlierFraction < MIN_PILOT_FRACTION) {
    best = runRansac(estimator, options.sampleIndices, {
      objective,
      maxIterations: MAX_CONSENSUS_ITERATIONS,
      random,
    });
  }
  const indices = createIndices(estimator.pointCount);
  let inliers = best ? selectWithin(estimator, best.model, best.threshold) : indices;
  // Each refit lowers the truncated sum of squares, so the iteration converges.
  for (let refit = 0; refit < MAX_REFITS; refit++) {
    if (best && inliers.length < estimator.sampleSize) {
      throw createInvalidValueError(
        "threshold",
        threshold,
        `large enough to include ${estimator.sampleSize} points`,
      );
    }
    const next = selectAtMost(indices, computeFitDistances(inliers), threshold);
    if (areEqual(next, inliers)) break;
    inliers = next;
  }
  return inliers;
}

function areEqual(first: Int32Array, second: Int32Array): boolean {
  if (first.length !== second.length) return false;
  for (let k = 0; k < first.length; k++) if (first[k] !== second[k]) return false;
  return true;
}
