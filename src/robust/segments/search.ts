// The search for several segments: add, divide and remove them until the mixture stops improving.
import type { Random } from "../../core/random.ts";
import {
  ADJUSTMENT_STEPS,
  MAX_PASSES,
  MIN_PASS_GAIN,
  MIN_ROUND_ADDITIONS,
  PAIR_COUNT,
  PROVISIONAL_PENALTY,
  SHARED_NOISE,
} from "../constants.ts";
import { type Component, createComponent } from "./component.ts";
import { ALL_CUTS } from "./diagnostics.ts";
import { fitSegment } from "./geometry.ts";
import { findClutter, type Mixture, refineMixture, replaceComponents } from "./mixture.ts";
import {
  addSegments,
  divideSegment,
  removeSegment,
  selectBest,
  splitSegment,
  widenSegment,
} from "./moves.ts";
import { type Criteria, computeGain, computeSharedSigmaLimit, tryReplacement } from "./selection.ts";

type Move = (
  mixture: Mixture,
  component: Component,
  criteria: Criteria,
  random: Random,
) => Mixture | undefined;

export interface SearchOptions {
  readonly maxSigma: number;
  readonly random: Random;
}

/** The mixture with the shortest description of the scene. `empty` holds only clutter. */
export function searchSegments(empty: Mixture, options: SearchOptions): Mixture {
  const allPoints = fitSegment(empty.scene, findClutter(empty));
  let mixture =
    tryReplacement(empty, [], [allPoints], createCriteria(empty, options, PROVISIONAL_PENALTY)) ?? empty;
  let previous = empty;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    mixture = addAtSharedNoise(mixture, options);
    const criteria = createCriteria(mixture, options, PROVISIONAL_PENALTY);
    if (pass === 0 && criteria.sharedSigmaLimit < Infinity) {
      mixture = addToClutter(mixture, criteria, options.random, { minSigma: 2 * criteria.sharedSigmaLimit });
    }
    const grown = refineMixture(boundSigmas(mixture, criteria.sharedSigmaLimit), ADJUSTMENT_STEPS);
    mixture = grown;
    for (const move of [widenSegment, divideSegment, removeSegment]) {
      mixture = applyToEach(mixture, move, createCriteria(mixture, options, 1), options.random);
    }
    if (mixture === grown || (pass > 0 && computeGain(previous, mixture) < MIN_PASS_GAIN)) break;
    previous = mixture;
  }
  return mixture;
}

function createCriteria(mixture: Mixture, { maxSigma }: SearchOptions, penaltyScale: number): Criteria {
  return {
    penaltyScale,
    maxSigma,
    sharedSigmaLimit: maxSigma < Infinity ? Infinity : computeSharedSigmaLimit(mixture),
  };
}

/** The first segments set the noise level. Bounding the others by it keeps a wide one from absorbing several. */
function addAtSharedNoise(start: Mixture, options: SearchOptions): Mixture {
  for (let mixture = start; ;) {
    const criteria = createCriteria(mixture, options, PROVISIONAL_PENALTY);
    const maxSigma = Math.min(criteria.maxSigma, criteria.sharedSigmaLimit);
    const isBounded = maxSigma < Infinity;
    const bounds = isBounded
      ? { minSigma: maxSigma / SHARED_NOISE.maxRatio ** 2 }
      : { maxAdditions: SHARED_NOISE.segmentCount };
    const grown = addToClutter(mixture, { ...criteria, maxSigma }, options.random, bounds);
    if (grown.components.length - mixture.components.length < (isBounded ? MIN_ROUND_ADDITIONS : 1))
      return grown;
    mixture = grown;
  }
}

function addToClutter(
  mixture: Mixture,
  criteria: Criteria,
  random: Random,
  { minSigma = 0, maxAdditions = Infinity },
): Mixture {
  const indices = findClutter(mixture);
  const options = {
    indices,
    area: mixture.area,
    minSigma: Math.max(minSigma, mixture.scene.floor.anyDirection),
    maxSigma: criteria.maxSigma,
    pairCount: PAIR_COUNT.perPoint * indices.length + PAIR_COUNT.base,
    maxAdditions,
  };
  return addSegments(mixture, options, criteria, random);
}

/** Keeps the segments that are within `maxSigma` from growing beyond it. */
function boundSigmas(mixture: Mixture, maxSigma: number): Mixture {
  const components = mixture.components.map((component) =>
    component.maxSigma > maxSigma && component.segment.sigma < maxSigma
      ? { ...component, maxSigma }
      : component,
  );
  return { ...mixture, components };
}

/** Tries a move on each component, in ascending order of weight. */
function applyToEach(start: Mixture, move: Move, criteria: Criteria, random: Random): Mixture {
  let mixture = start;
  for (const component of start.components.toSorted(
    (first, second) => first.segment.weight - second.segment.weight,
  )) {
    if (mixture.components.includes(component))
      mixture = move(mixture, component, criteria, random) ?? mixture;
  }
  return mixture;
}

/** The best mixture with one more segment, whatever its cost. */
export function forceSegment(mixture: Mixture, { maxSigma, random }: SearchOptions): Mixture | undefined {
  const { scene, components } = mixture;
  const criteria = { penaltyScale: 0, maxSigma, sharedSigmaLimit: Infinity };
  const trials: (Mixture | undefined)[] = [addToClutter(mixture, criteria, random, { maxAdditions: 1 })];
  const clutter = findClutter(mixture);
  if (clutter.length > 2) {
    const component = createComponent(scene, fitSegment(scene, clutter), maxSigma);
    trials.push(refineMixture(replaceComponents(mixture, [], [component]), ADJUSTMENT_STEPS, 1));
  }
  for (const component of components) {
    for (const cut of ALL_CUTS) trials.push(splitSegment(mixture, component, cut, criteria));
  }
  return selectBest(trials.filter((trial) => trial && trial.components.length > components.length));
}
