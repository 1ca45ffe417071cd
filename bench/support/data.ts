import { createRandom } from "../../src/core/random.ts";

/** A noisy line in random order: x over 0 to 100, y = 1.1x + 2, equal noise on both axes. */
export function generateNoisyLine(
  n: number,
  { seed = 1, noise = 3 } = {},
): { x: Float64Array; y: Float64Array } {
  const random = createRandom(seed);
  const truth = Float64Array.from({ length: n }, () => 100 * random.uniform());
  return {
    x: truth.map((t) => t + noise * random.normal()),
    y: truth.map((t) => 1.1 * t + 2 + noise * random.normal()),
  };
}
