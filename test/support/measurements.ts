// Measurements of y against x with the ties, skew and changing noise of real data.
import { createRandom } from "../../src/core/random.ts";
import { createArray } from "./noisy-lines.ts";

const sampleUniform = (random) => 10 * random.uniform();
const sampleDecades = (random) => 10 ** (3 * random.uniform());
const sampleBlank = (random, i) => (i % 5 < 3 ? 0 : 1 + sampleUniform(random));
const addConstantCv = (random, x) => x * (1 + 0.05 * random.normal());

function samplePoisson(random, mean) {
  let count = 0;
  for (let product = random.uniform(); product > Math.exp(-mean); count++) product *= random.uniform();
  return count;
}

/** Each is [sampleX(random, index), sampleY(random, x), the least gross error at x]. */
export const MEASUREMENTS = {
  "constant CV": [sampleDecades, addConstantCv, (x) => 0.6 * x],
  "constant CV at four levels": [(_, i) => 10 ** (i % 4), addConstantCv, (x) => 0.6 * x],
  "constant CV at negative x": [(random) => -sampleDecades(random), addConstantCv, (x) => 0.6 * x],
  "constant CV through zero": [(random) => sampleUniform(random) - 4, addConstantCv, () => 4],
  "constant CV, rounded": [
    (random) => Math.round(sampleDecades(random)),
    (random, x) => Math.round(addConstantCv(random, x)),
    (x) => Math.round(10 + 0.6 * x),
  ],
  "quiet blanks": [sampleBlank, (random, x) => 2 * x + (0.01 + 0.1 * x) * random.normal(), (x) => 3 + 2 * x],
  "blanks without a trend": [sampleBlank, (random) => random.normal(), () => 12],
  "blanks with noise in x": [
    (random, i) => sampleBlank(random, i) + 0.02 * random.normal(),
    (random, x) => x + 0.1 * random.normal(),
    () => 3,
  ],
  "two levels with unequal noise": [
    (_, i) => (i % 10 < 7 ? 0 : 50),
    (random, x) => x + 0.05 * (1 + x) * random.normal(),
    (x) => 2 + x,
  ],
  "center points without a trend": [
    (_, i) => [0, 0, 0, -Math.PI, 2.3][i % 5],
    (random) => random.normal(),
    () => 12,
  ],
  "x that is concentrated in the middle": [
    (random, i) => (i % 5 < 3 ? 0.01 : 5) * random.normal(),
    (random, x) => x + 0.3 * random.normal(),
    () => 4,
  ],
  "two noisy levels without a trend": [
    (random, i) => (i % 10 < 7 ? 0 : 1) + 0.01 * random.normal(),
    (random) => random.normal(),
    () => 12,
  ],
  "center points": [
    (_, i) => [0, 0, 0, -2.3, 2.3][i % 5],
    (random, x) => 0.3 * x + random.normal(),
    () => 12,
  ],
  "log-normal x without a trend": [
    (random) => Math.exp(random.normal()),
    (random) => random.normal(),
    () => 12,
  ],
  "low counts": [sampleUniform, (random, x) => samplePoisson(random, 0.1 * x), () => 20],
  "counts at five doses": [(_, i) => i % 5, (random, x) => samplePoisson(random, 0.7 * x), () => 20],
  "two readings, 5 apart": [
    sampleUniform,
    (random, x) => 5 * Math.round(0.12 * x + 0.2 * random.normal()),
    () => 80,
  ],
  "a detection limit": [sampleUniform, (random, x) => Math.max(0, x - 3.5 + 1.5 * random.normal()), () => 18],
};

/** `outlierCount` of the points, spread over the design, have a gross error and the label −1. */
export function createMeasurements(name, pointCount, outlierCount, seed) {
  const [sampleX, sampleY, getGrossError] = MEASUREMENTS[name];
  const random = createRandom(seed);
  const labels = createArray(pointCount, (i) => ((11 * i + seed) % pointCount < outlierCount ? -1 : 0));
  const x = labels.map((_, i) => sampleX(random, i));
  const y = x.map(
    (value, i) => sampleY(random, value) - labels[i] * (1 + random.below(2)) * getGrossError(value),
  );
  return { x, y, labels };
}

/** The percentages of good points that `select` excludes, and of gross errors that it keeps. */
export function scoreSelection(scenes, select) {
  const counts = { good: 0, excluded: 0, gross: 0, kept: 0 };
  for (const scene of scenes) {
    select(scene).forEach((isInlier, i) => {
      const isGood = scene.labels[i] >= 0;
      counts[isGood ? "good" : "gross"]++;
      if (isGood !== Boolean(isInlier)) counts[isGood ? "excluded" : "kept"]++;
    });
  }
  return {
    excludedPercent: (100 * counts.excluded) / counts.good,
    keptPercent: (100 * counts.kept) / (counts.gross || 1),
  };
}
