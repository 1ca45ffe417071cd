// The generic searches, on a fake estimator whose model is one number.
import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { runForwardSearch } from "../../src/robust/forward-search.ts";
import { createIndices } from "../../src/robust/indices.ts";
import { createConsensusObjective, createMedianObjective } from "../../src/robust/objectives.ts";
import { runRansac } from "../../src/robust/ransac.ts";
import { findStructure } from "../../src/robust/structure.ts";
import { createArray } from "../support/noisy-lines.ts";

function createMeanEstimator(values, sampleSize = 1) {
  const samples = [];
  return {
    samples,
    pointCount: values.length,
    sampleSize,
    fit(indices, memberships = new Float64Array(indices.length).fill(1)) {
      samples.push([...indices]);
      const sum = (getTerm) =>
        [...indices].reduce((total, i, k) => total + memberships[k] * getTerm(values[i]), 0);
      const count = sum(() => 1);
      const mean = sum((value) => value) / count;
      const sigma = Math.sqrt(sum((value) => (value - mean) ** 2) / (count - 1));
      return Number.isNaN(mean) ? undefined : { mean, sigma, spread: 0 };
    },
    computeDistances: ({ mean }, indices, distances) =>
      distances.set([...indices].map((i) => Math.abs(values[i] - mean))),
    computeSquaredScores: ({ mean, sigma }, indices, scores) =>
      scores.set([...indices].map((i) => ((values[i] - mean) / sigma) ** 2)),
  };
}

function search(estimator, objective = createConsensusObjective(0.5), seed = 1) {
  return runRansac(estimator, createIndices(estimator.pointCount), {
    objective,
    maxIterations: 500,
    random: createRandom(seed),
  });
}

const sampleNormal = (count, random) => createArray(count, () => random.normal());

describe("RANSAC", () => {
  test.each([
    [1, 1, 12],
    [0.5, 1, 24],
    [0.5, 2, 48],
    [0.25, 2, 192],
  ])("with an inlier fraction of %f and samples of %i, stops after %i", (fraction, sampleSize, expected) => {
    const estimator = createMeanEstimator(
      createArray(1000, (i) => (i < 1000 * fraction ? 7 : 1000 + 10 * i)),
      sampleSize,
    );
    expect(search(estimator).model.mean).toBe(7);
    expect(estimator.samples).toHaveLength(expected);
  });

  test("stops at maxIterations, and draws distinct points", () => {
    const estimator = createMeanEstimator(
      createArray(30, (i) => 2 ** i),
      3,
    );
    search(estimator);
    expect(estimator.samples).toHaveLength(500);
    expect(estimator.samples.filter((sample) => new Set(sample).size < 3)).toEqual([]);
  });

  test("tries every sample of a small input once", () => {
    const estimator = createMeanEstimator([1, 1, 1, 1], 2);
    search(estimator);
    expect(estimator.samples.join(" ")).toBe("0,1 0,2 0,3 1,2 1,3 2,3");
  });

  test("ends without a model if every sample is degenerate", () => {
    expect(search(createMeanEstimator(createArray(1000, () => NaN)))).toBeUndefined();
  });

  test("the seed determines the samples", () => {
    const [first, same, other] = [1, 1, 2].map((seed) => {
      const estimator = createMeanEstimator(createArray(1000, () => 0));
      search(estimator, undefined, seed);
      return estimator.samples;
    });
    expect(first).toEqual(same);
    expect(first).not.toEqual(other);
  });

  test("of equally large consensus sets, the tighter wins", () => {
    expect(search(createMeanEstimator([0, 0.4, 5, 5.1])).model.mean).toBe(5);
  });

  test("least median of squares finds the narrowest half", () => {
    expect(search(createMeanEstimator([-50, 1, 2, 3, 4.5, 90, 91]), createMedianObjective(1))).toMatchObject({
      model: { mean: 3 },
      cost: 2,
    });
  });
});

describe("the forward search", () => {
  const growFromCore = (values) => {
    const estimator = createMeanEstimator(values);
    const inliers = createIndices(values.length).filter((i) => Math.abs(values[i]) < 0.7);
    return runForwardSearch(estimator, { model: estimator.fit(inliers), inliers });
  };

  test("takes all of a normal sample", () => {
    expect(growFromCore(sampleNormal(200, createRandom(1))).inliers).toHaveLength(200);
  });

  test("stops at a gap, with the model of the inliers", () => {
    const { inliers, model } = growFromCore([...sampleNormal(100, createRandom(1)), 8, 9, -12]);
    expect(inliers.toSorted()).toEqual(createIndices(100));
    expect(model.sigma).toBeCloseTo(1, 0.5);
  });
});

test("a minority in uniform clutter is found, with its σ", () => {
  const random = createRandom(1);
  const values = [...sampleNormal(200, random), ...createArray(800, () => 300 * random.uniform() - 100)];
  const { model, inliers } = findStructure(createMeanEstimator(values), random);
  expect(Math.abs(model.mean)).toBeLessThan(0.25);
  expect(model.sigma).toBeCloseTo(1, 0.5);
  expect(inliers.filter((i) => i < 200).length).toBeGreaterThan(194);
});
