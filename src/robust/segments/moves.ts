// The moves of the search. Each returns a changed mixture if the change is a gain.
import type { Random } from "../../core/random.ts";
import {
  ADJUSTMENT_STEPS,
  MAX_FAILED_PROPOSALS,
  MAX_HIDING_ASPECT_RATIO,
  PROVISIONAL_PENALTY,
  SHARED_NOISE,
  SIGMA_RATIO,
} from "../constants.ts";
import { gatherPoints } from "../indices.ts";
import { type Component, isAtMaxSigma } from "./component.ts";
import { ALL_CUTS, type Cut, proposeCuts } from "./diagnostics.ts";
import { computeAspectRatio, findInBox, fitSegment, projectOnNormal, projectOnTangent } from "./geometry.ts";
import { findMembers, isClutter, type Mixture, refineMixture, replaceComponents } from "./mixture.ts";
import { type ProposalOptions, proposeBoxes } from "./proposals.ts";
import { type Criteria, computeGain, isExplainedByNoise, isLine, tryReplacement } from "./selection.ts";

export interface GrowthOptions extends ProposalOptions {
  /** The points among which to propose. */
  readonly indices: readonly number[];
  readonly maxAdditions?: number;
}

/** Adds the segments that one round of proposals finds. */
export function addSegments(
  start: Mixture,
  options: GrowthOptions,
  criteria: Criteria,
  random: Random,
): Mixture {
  const { indices, maxAdditions = Infinity } = options;
  const points = { ...start.scene, ...gatherPoints(start.scene, indices) };
  // The width of the last box that was tried on each point. A similar box would converge to the same segment.
  const triedWidths = new Float64Array(indices.length).fill(Infinity);
  let mixture = start;
  let failureCount = 0;
  for (const box of proposeBoxes(points, options, random)) {
    const inside = findInBox(points, box, box.halfWidth, box.halfLength);
    let untriedCount = 0;
    for (const k of inside)
      if (SIGMA_RATIO * box.halfWidth < triedWidths[k] && isClutter(mixture, indices[k])) untriedCount++;
    if (untriedCount < Math.max(3, inside.length / 2)) continue;
    for (const k of inside) triedWidths[k] = box.halfWidth;
    const grown = tryReplacement(mixture, [], [fitSegment(points, inside)], criteria);
    mixture = grown ?? mixture;
    if (mixture.components.length - start.components.length === maxAdditions) break;
    if (!grown && ++failureCount === MAX_FAILED_PROPOSALS) break;
  }
  return mixture;
}

/** Divides a segment that covers several lines. */
export function divideSegment(
  mixture: Mixture,
  component: Component,
  criteria: Criteria,
  random: Random,
): Mixture | undefined {
  const { segment } = component;
  // A few segments do not establish the noise level, and make every trial affordable.
  const hasFew = mixture.components.length <= SHARED_NOISE.segmentCount;
  const cuts = hasFew ? ALL_CUTS : proposeCuts(mixture.scene, findMembers(mixture, component), segment);
  const trials = cuts.map((cut) => splitSegment(mixture, component, cut, criteria));
  const mayHideLines = hasFew || segment.sigma > criteria.sharedSigmaLimit || cuts.length > 1;
  if (mayHideLines && computeAspectRatio(segment) < MAX_HIDING_ASPECT_RATIO)
    trials.push(replaceByThinSegments(mixture, component, criteria, random));
  return selectBest(trials);
}

/** Replaces a wide segment, such as one that covers a staircase, by the thin ones inside it. */
function replaceByThinSegments(
  mixture: Mixture,
  component: Component,
  criteria: Criteria,
  random: Random,
): Mixture | undefined {
  const { sigma, halfLength } = component.segment;
  const indices = findMembers(mixture, component);
  const options = {
    indices,
    // The area within 2σ.
    area: 8 * halfLength * sigma,
    minSigma: mixture.scene.floor.anyDirection,
    maxSigma: sigma / SIGMA_RATIO,
    pairCount: indices.length,
  };
  const provisional = { ...criteria, penaltyScale: PROVISIONAL_PENALTY };
  const trial = addSegments(omitComponent(mixture, component), options, provisional, random);
  return computeGain(mixture, trial) > 0 ? trial : undefined;
}

export function splitSegment(
  mixture: Mixture,
  component: Component,
  cut: Cut,
  criteria: Criteria,
): Mixture | undefined {
  const { x, y } = mixture.scene;
  const { segment } = component;
  const parts: number[][] = [[], []];
  for (const i of findMembers(mixture, component)) {
    const isFirst = cut(
      projectOnTangent(segment, x[i], y[i]),
      projectOnNormal(segment, x[i], y[i]) / segment.sigma,
    );
    parts[Number(isFirst)].push(i);
  }
  if (parts.some((part) => part.length < 3)) return undefined;
  const guesses = parts.map((part) => fitSegment(mixture.scene, part));
  return tryReplacement(mixture, [component], guesses, { ...criteria, maxSigma: component.maxSigma });
}

export function removeSegment(
  mixture: Mixture,
  component: Component,
  criteria: Criteria,
): Mixture | undefined {
  const trial = omitComponent(mixture, component);
  return computeGain(mixture, trial) > 0 || !isLine(mixture, component, criteria) ? trial : undefined;
}

/** Lifts the bound from a segment whose σ has reached it, in case the line is noisier than the others. */
export function widenSegment(
  mixture: Mixture,
  component: Component,
  criteria: Criteria,
): Mixture | undefined {
  const { segment, maxSigma } = component;
  if (!isAtMaxSigma(component) || maxSigma >= criteria.maxSigma) return undefined;
  const isNoise = isExplainedByNoise(mixture, component);
  return isNoise ? tryReplacement(mixture, [component], [segment], criteria) : undefined;
}

function omitComponent(mixture: Mixture, component: Component): Mixture {
  return refineMixture(replaceComponents(mixture, [component], []), ADJUSTMENT_STEPS, 0);
}

export function selectBest(trials: readonly (Mixture | undefined)[]): Mixture | undefined {
  let best: Mixture | undefined;
  for (const trial of trials) if (trial && (!best || computeGain(best, trial) > 0)) best = trial;
  return best;
}
