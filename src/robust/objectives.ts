// The criteria by which RANSAC ranks its models.
import { selectByRank } from "../core/order.ts";
import { LOG_FALSE_ALARM_ODDS, TIE_TOLERANCE } from "./constants.ts";
import { countAtMost } from "./indices.ts";
import { computeLogCombinations, type Objective } from "./ransac.ts";

/** Least median of squares (Rousseeuw, 1984): the narrowest band that holds just over half of the points. */
export function createMedianObjective(sampleSize: number): Objective {
  return (distances, best) => {
    const coverage = Math.min(distances.length, (distances.length + sampleSize + 1) >> 1);
    if (best && countAtMost(distances, best.cost * (1 - TIE_TOLERANCE)) < coverage) return undefined;
    const cost = selectByRank(distances, coverage - 1);
    return { cost, threshold: cost * (1 + TIE_TOLERANCE), inlierFraction: 0.5 };
  };
}

/** The number of points within `threshold`, with ties broken by their sum of squares. */
export function createConsensusObjective(threshold: number): Objective {
  return (distances, best) => {
    const count = countAtMost(distances, threshold);
    if (best && -count >= best.cost) return undefined;
    let sumOfSquares = 0;
    for (const distance of distances) if (distance <= threshold) sumOfSquares += (distance / threshold) ** 2;
    const cost = sumOfSquares / (count + 1) - count;
    return best && cost >= best.cost
      ? undefined
      : { cost, threshold, inlierFraction: count / distances.length };
  };
}

const OCTAVE_COUNT = 24;

/**
 * The a contrario criterion (Moisan and Stival, 2004): the band, of any width, whose count is least probable if the
 * distances are normal with the standard deviation `sigma`. It accepts only a band that chance would not produce.
 */
export function createSignificanceObjective(
  sigma: number,
  sampleSize: number,
  pointCount: number,
): Objective {
  const histogram = new Int32Array(OCTAVE_COUNT + 2);
  const scale = 2 ** OCTAVE_COUNT / sigma;
  const trialCount = pointCount - sampleSize;
  const maxCost = -computeLogCombinations(pointCount, sampleSize) - LOG_FALSE_ALARM_ODDS;
  return (distances, best) => {
    histogram.fill(0);
    for (let k = 0; k < distances.length; k++) {
      histogram[32 - Math.clz32(Math.min(distances[k] * scale, 2 ** OCTAVE_COUNT))]++;
    }
    let cost = best?.cost ?? maxCost;
    let score: ReturnType<Objective>;
    // The points of the sample are in every band by construction.
    for (let octave = 0, count = -sampleSize; octave < OCTAVE_COUNT; octave++) {
      count += histogram[octave];
      if (histogram[octave] === 0) continue;
      const threshold = (1 << octave) / scale;
      const expected = trialCount * Math.sqrt(2 / Math.PI) * (threshold / sigma);
      if (count <= expected) continue;
      const logProbability = -computeBinomialDeviance(count, expected, trialCount);
      if (logProbability >= cost) continue;
      cost = logProbability;
      score = { cost, threshold, inlierFraction: (count + sampleSize) / pointCount };
    }
    return score;
  };
}

/** Half the deviance, which is Chernoff's bound on −ln P(X ≥ count). */
function computeBinomialDeviance(count: number, expected: number, trialCount: number): number {
  const rest = trialCount - count;
  return count * Math.log(count / expected) + (rest && rest * Math.log(rest / (trialCount - expected)));
}
