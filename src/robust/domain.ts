// A line in clutter may end before the clutter does. Clutter on its extension has high leverage, so it is removed.
import { BAND_SIGMAS, END_COST, FLANK_SIGMAS } from "./constants.ts";
import { computeAllScores } from "./estimator.ts";
import { type RegressionData, RegressionEstimator, type RegressionLine } from "./estimators/regression.ts";
import { countAtMost, createIndices, selectAtMost } from "./indices.ts";
import { sortLexicographically } from "./sample.ts";

/** The range of x beyond which the band of `line` is no denser than its flanks. */
export function findDomain(data: RegressionData, line: RegressionLine): [number, number] {
  const scores = computeAllScores(new RegressionEstimator(data), line);
  const nearby = sortLexicographically(
    [data.x, data.y],
    selectAtMost(createIndices(scores.length), scores, FLANK_SIGMAS ** 2),
  );
  // The probability that a nearby point is in the band: beside the line, and in clutter alone.
  const onLine = countAtMost(scores, BAND_SIGMAS ** 2) / (nearby.length + 1);
  const inClutter = BAND_SIGMAS / FLANK_SIGMAS;
  const bandGain = Math.log(inClutter / onLine);
  const flankGain = Math.log((1 - inClutter) / (1 - onLine));
  const findEnd = (inward: Int32Array, unbounded: number): number => {
    let end = unbounded;
    for (let k = 0, gain = 0, maxGain = END_COST; k < inward.length / 2; k++) {
      gain += scores[inward[k]] <= BAND_SIGMAS ** 2 ? bandGain : flankGain;
      if (gain > maxGain) [end, maxGain] = [data.x[inward[k]], gain];
    }
    return end;
  };
  return [findEnd(nearby, -Infinity), findEnd(nearby.toReversed(), Infinity)];
}
