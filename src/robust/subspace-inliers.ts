// The inliers of a line or hyperplane in any number of dimensions. All axes share one unit.
import { gatherValues } from "../core/gather.ts";
import { createRandom } from "../core/random.ts";
import { type ConsensusOptions, findConsensus } from "./consensus.ts";
import { CONSENSUS_SAMPLE_SIZE, STRUCTURE_SAMPLE_SIZE } from "./constants.ts";
import { SubspaceEstimator } from "./estimators/subspace.ts";
import { createIndices } from "./indices.ts";
import { computeAxisScales, equalizeScales, normalizeValues, normalizeWeights } from "./normalization.ts";
import { detectQuantization } from "./quantization.ts";
import { samplePoints, sampleWithoutCopies } from "./sample.ts";
import { extendStructure, findStructure } from "./structure.ts";

export interface SubspaceSearchOptions extends Pick<ConsensusOptions, "seed" | "computeFitDistances"> {
  /** 1 for a line; one less than the number of columns for a hyperplane. */
  readonly rank: number;
  /** Positive; 1/σ² up to a common factor. */
  readonly weights: Float64Array | undefined;
  readonly threshold: number | undefined;
}

export function findSubspaceInliers(
  input: readonly Float64Array[],
  options: SubspaceSearchOptions,
): Int32Array {
  const { rank, weights, threshold, seed } = options;
  const pointCount = input[0].length;
  const sampleIndices =
    threshold === undefined
      ? sampleWithoutCopies(weights ? [...input, weights] : input, STRUCTURE_SAMPLE_SIZE, seed)
      : samplePoints(input, CONSENSUS_SAMPLE_SIZE, seed);
  const scales = equalizeScales(computeAxisScales(input, sampleIndices));
  const columns = input.map((values, j) => normalizeValues(values, scales[j]));
  if (threshold !== undefined) {
    // A threshold is a plain distance, which neither weights nor rounding change.
    const quantizations = columns.map(() => ({ step: 0, precision: 0 }));
    const estimator = new SubspaceEstimator({
      columns,
      rootWeights: normalizeWeights(undefined, pointCount),
      quantizations,
      rank,
    });
    return findConsensus(estimator, { ...options, sampleIndices, threshold, unit: scales[0].spread });
  }
  const sampleColumns = columns.map((values) => gatherValues(values, sampleIndices));
  const quantizations = sampleColumns.map((values, j) => detectQuantization(values, scales[j]));
  const data = { columns, rootWeights: normalizeWeights(weights, pointCount), quantizations, rank };
  const sampleEstimator = new SubspaceEstimator({
    ...data,
    columns: sampleColumns,
    rootWeights: gatherValues(data.rootWeights, sampleIndices),
  });
  const structure = findStructure(sampleEstimator, createRandom(seed));
  if (!structure) return createIndices(pointCount);
  return extendStructure(
    new SubspaceEstimator(data),
    { estimator: sampleEstimator, indices: sampleIndices },
    structure,
  );
}
