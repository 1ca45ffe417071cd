import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { createInvalidValueError } from "./error.ts";

export interface Random {
  /** Uniform in [0, 1). */
  uniform(): number;
  /** An integer from 0 to `count` − 1. */
  below(count: number): number;
  /** Standard normal. */
  normal(): number;
}

/** The same seed always gives the same stream. */
export function createRandom(seed = 1): Random {
  if (!Number.isSafeInteger(seed)) throw createInvalidValueError("seed", seed, "an integer");
  const generator = xoroshiro128plus(seed);
  // Small seeds all start near 1 until the state is mixed.
  generator.jump();
  const uniform = (): number => uniformFloat64(generator);
  return {
    uniform,
    below: (count) => Math.floor(uniform() * count),
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
}
