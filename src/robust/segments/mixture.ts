// The model of a scene: segments, and clutter that is uniform over its area.
import { MIN_CLUTTER_COUNT } from "../constants.ts";
import {
  addDensity,
  type Component,
  getDensity,
  hasConverged,
  refineComponent,
  type Scene,
} from "./component.ts";

export interface Mixture {
  readonly scene: Scene;
  readonly area: number;
  readonly components: readonly Component[];
  /** The summed density of the components at each point. */
  readonly densities: readonly number[];
  readonly clutterDensity: number;
}

export function createClutterMixture(scene: Scene, area: number): Mixture {
  const pointCount = scene.x.length;
  return {
    scene,
    area,
    components: [],
    densities: Array.from(scene.x).fill(0),
    clutterDensity: pointCount / area,
  };
}

/** The mixture without `removed`, and with `added` as its last components. */
export function replaceComponents(
  mixture: Mixture,
  removed: readonly Component[],
  added: readonly Component[],
): Mixture {
  const { scene, area } = mixture;
  const densities = mixture.densities.slice();
  for (const component of removed) addDensity(densities, component, -1);
  for (const component of added) addDensity(densities, component);
  const components = [...mixture.components.filter((component) => !removed.includes(component)), ...added];
  return {
    scene,
    area,
    components,
    densities,
    clutterDensity: refineClutter(densities, mixture.clutterDensity, area),
  };
}

/** The mixture after up to `maxSteps` of expectation–maximization on its last `count` components. */
export function refineMixture(
  mixture: Mixture,
  maxSteps: number,
  count = mixture.components.length,
): Mixture {
  const { scene, area } = mixture;
  const fixed = mixture.components.slice(0, mixture.components.length - count);
  const densities = mixture.densities.slice();
  let moving = mixture.components.slice(fixed.length);
  let { clutterDensity } = mixture;
  for (let step = 0, isConverged = false; step < maxSteps && !isConverged; step++) {
    isConverged = true;
    const next: Component[] = [];
    for (const component of moving) {
      addDensity(densities, component, -1);
      const refined = refineComponent(scene, component, densities, clutterDensity);
      isConverged &&= refined !== undefined && hasConverged(component.segment, refined.segment);
      if (!refined) continue;
      addDensity(densities, refined);
      next.push(refined);
    }
    moving = next;
    // The clutter hardly changes while one segment moves, and its update visits every point.
    if (moving.length !== 1 || isConverged || step === maxSteps - 1)
      clutterDensity = refineClutter(densities, clutterDensity, area);
  }
  return { scene, area, components: [...fixed, ...moving], densities, clutterDensity };
}

function refineClutter(densities: readonly number[], clutterDensity: number, area: number): number {
  let count = 0;
  for (let i = 0; i < densities.length; i++) count += clutterDensity / (clutterDensity + densities[i]);
  return Math.max(MIN_CLUTTER_COUNT, count) / area;
}

/** Of the points as a Poisson process. */
export function computeLogLikelihood({ area, components, densities, clutterDensity }: Mixture): number {
  let sum = densities.length * Math.log(clutterDensity) - clutterDensity * area;
  // One logarithm serves many factors.
  let product = 1;
  const inverseClutter = 1 / clutterDensity;
  for (let i = 0; i < densities.length; i++) {
    product *= 1 + densities[i] * inverseClutter;
    if (product < 1e200) continue;
    sum += Math.log(product);
    product = 1;
  }
  for (const { segment } of components) sum -= segment.weight;
  return sum + Math.log(product);
}

/** The points at which `component` is denser than all else together. */
export function findMembers({ densities, clutterDensity }: Mixture, component: Component): number[] {
  return component.indices.filter((i, k) => 2 * getDensity(component, k) > densities[i] + clutterDensity);
}

export function isClutter({ densities, clutterDensity }: Mixture, index: number): boolean {
  return densities[index] < clutterDensity;
}

export function findClutter(mixture: Mixture): number[] {
  const indices: number[] = [];
  for (let i = 0; i < mixture.densities.length; i++) if (isClutter(mixture, i)) indices.push(i);
  return indices;
}
