import * as fc from "fast-check";
import { createRandom } from "../../src/core/random.ts";

/** A fixed seed makes a failure repeatable. Set PROPERTY_RUNS for a longer search. */
export const RUNS = { seed: 20270104, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) };

/** n points near y = slope·x + intercept for x in `from` to `to`, with normal noise on each axis. */
export function generateNoisyLine({
  n = 30,
  seed = 1,
  slope = 1.5,
  intercept = 2,
  from = 0,
  to = 10,
  sx = 0.3,
  sy = 0.3,
} = {}) {
  const random = createRandom(seed);
  const truth = Array.from({ length: n }, () => from + (to - from) * random.uniform());
  return {
    x: truth.map((t) => t + sx * random.normal()),
    y: truth.map((t) => slope * t + intercept + sy * random.normal()),
  };
}

export const noisyLineArbitrary = fc
  .record({
    n: fc.oneof(fc.integer({ min: 3, max: 100 }), fc.integer({ min: 3, max: 20_000 })),
    seed: fc.nat(),
    slope: fc.double({ min: -20, max: 20, noNaN: true }),
  })
  .map(generateNoisyLine);

export const toPairs = ({ x, y }) => Array.from(x, (value, i) => [value, y[i]]);
export const removeAt = ({ x, y }, index) => ({ x: x.toSpliced(index, 1), y: y.toSpliced(index, 1) });
export const computeSum = (values) => values.reduce((total, value) => total + value, 0);
