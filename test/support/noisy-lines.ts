// Small data sets for the robust fits.
import { createRandom } from "../../src/core/random.ts";

export const createArray = (length, create) => Array.from({ length }, (_, i) => create(i));

/** Designs of x, all over about 0 to 10. */
export const DESIGNS = {
  even: (_, i, n) => (10 * i) / (n - 1),
  uniform: (random) => 10 * random.uniform(),
  normal: (random) => 5 + 2.5 * random.normal(),
  "log-normal": (random) => 2 * Math.exp(random.normal()),
  replicated: (_, i) => 2.5 * (i % 5),
  "log-spaced and replicated": (_, i) => [0.2, 0.4, 1, 2, 4, 10][i % 6],
  gapped: (random) => (random.uniform() < 0.6 ? 0 : 8) + 2 * random.uniform(),
};

/** y = slope·x + 1 with normal noise in y. */
export function createNoisyLine({ n, seed = 1, design = "uniform", slope = 1, noise = 0.1 }) {
  const random = createRandom(seed);
  const x = createArray(n, (i) => DESIGNS[design](random, i, n));
  return { x, y: x.map((value) => slope * value + 1 + noise * random.normal()) };
}

/** Pairs evenly spaced along a createSegment, with normal noise on both axes. */
export function createSegment({ n, seed = 1, center = [0, 0], degrees, length = 8, noise }) {
  const random = createRandom(seed);
  const direction = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  return createArray(n, (i) =>
    center.map(
      (start, axis) => start + length * (i / (n - 1) - 0.5) * direction[axis] + noise * random.normal(),
    ),
  );
}

/** The fraction of seeds from 1 to `runs` for which `check` holds. */
export const computePassRate = (runs, check) =>
  createArray(runs, (i) => check(i + 1)).filter(Boolean).length / runs;

export const listOutliers = ({ inliers }) => [...inliers.keys()].filter((i) => !inliers[i]);

export const computeRms = (values) =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

/** The indices from 0 to `length` − 1, in a random order. */
export function createPermutation(length, seed = 1) {
  const random = createRandom(seed);
  const keys = createArray(length, () => random.uniform());
  return [...keys.keys()].sort((i, j) => keys[i] - keys[j]);
}

export const permute = (values, order) => order.map((index) => values[index]);
