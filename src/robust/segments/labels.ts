// From segments to the points that belong to them.
import { computeMedian } from "../../core/order.ts";
import type { Columns } from "../../core/points.ts";
import { EXTENSION, FINAL_STEPS, SIGMA_SHRINKAGE } from "../constants.ts";
import { createComponent, getDensity, isAtMaxSigma } from "./component.ts";
import { projectOnNormal, projectOnTangent, type Segment } from "./geometry.ts";
import { createClutterMixture, type Mixture, refineMixture, replaceComponents } from "./mixture.ts";

/** The mixture that was found on a sample, refined on all `points`. */
export function extendMixture(found: Mixture, { x, y }: Columns): Mixture {
  const scene = {
    x,
    y,
    isSortedByX: x.every((value, i) => i === 0 || x[i - 1] <= value),
    floor: found.scene.floor,
  };
  const ratio = x.length / found.scene.x.length;
  const empty = { ...createClutterMixture(scene, found.area), clutterDensity: found.clutterDensity * ratio };
  const components = found.components.map(({ segment, maxSigma }) =>
    createComponent(scene, { ...segment, weight: segment.weight * ratio }, maxSigma),
  );
  let mixture = replaceComponents(empty, [], components);
  for (let step = 0; step < FINAL_STEPS; step++) mixture = shrinkSigmas(refineMixture(mixture, 1));
  return mixture;
}

/** Shrinks each σ toward the median, if chance explains their difference. */
function shrinkSigmas(mixture: Mixture): Mixture {
  const { scene, components } = mixture;
  if (components.length < 2) return mixture;
  const median = computeMedian(Float64Array.from(components, ({ segment }) => segment.sigma));
  const similar = components.filter(
    ({ segment }) =>
      Math.abs(Math.log(median / segment.sigma)) * Math.sqrt(segment.weight) < SIGMA_SHRINKAGE.maxScore,
  );
  const shrunk = similar.map(({ segment, maxSigma }) => {
    const sigma = segment.sigma * (median / segment.sigma) ** SIGMA_SHRINKAGE.exponent;
    return createComponent(scene, { ...segment, sigma }, maxSigma);
  });
  return replaceComponents(mixture, similar, shrunk);
}

/** Assigns each point to its densest component, if that is within `threshold` or, without one, denser than clutter. */
export function assignPoints({ scene, components, clutterDensity }: Mixture, threshold?: number): number[][] {
  const { x, y } = scene;
  const labels = new Int32Array(x.length).fill(-1);
  const maxDensities = new Float64Array(x.length).fill(threshold ? 0 : clutterDensity);
  components.forEach((component, label) => {
    const { segment, indices } = component;
    for (let k = 0; k < indices.length; k++) {
      const i = indices[k];
      const density = getDensity(component, k);
      if (
        density <= maxDensities[i] ||
        (threshold && Math.abs(projectOnNormal(segment, x[i], y[i])) > threshold)
      )
        continue;
      maxDensities[i] = density;
      labels[i] = label;
    }
  });
  const groups = components.map((): number[] => []);
  let unassigned: number[] = [];
  for (let i = 0; i < x.length; i++) (labels[i] < 0 ? unassigned : groups[labels[i]]).push(i);
  return components.map((component, label) => {
    const { segment } = component;
    if (!threshold && isAtMaxSigma(component)) return groups[label];
    const extension = findExtension(
      scene,
      unassigned,
      segment,
      threshold ?? EXTENSION.sigmas * segment.sigma,
    );
    for (const i of extension) labels[i] = label;
    if (extension.length > 0) unassigned = unassigned.filter((i) => labels[i] < 0);
    return groups[label].concat(extension);
  });
}

/**
 * The `candidates` that continue a segment within `halfWidth` of its line. Points may thin out toward an end;
 * they belong to the line unless as many lie off it beyond the same end.
 */
function findExtension(
  { x, y }: Columns,
  candidates: readonly number[],
  segment: Segment,
  halfWidth: number,
): number[] {
  const onLine: number[][] = [[], []];
  const offLineCounts = [0, 0];
  for (const i of candidates) {
    const t = projectOnTangent(segment, x[i], y[i]) / segment.halfLength;
    if (Math.abs(t) <= 1) continue;
    // The prediction error grows with the distance from the segment.
    const inflation = Math.min(Math.sqrt(1 + (3 * t * t) / segment.weight), EXTENSION.maxInflation);
    const distance = Math.abs(projectOnNormal(segment, x[i], y[i])) / inflation;
    if (distance <= halfWidth) onLine[Number(t > 0)].push(i);
    else offLineCounts[Number(t > 0)]++;
  }
  return onLine.flatMap((indices, end) => (indices.length > offLineCounts[end] ? indices : []));
}
