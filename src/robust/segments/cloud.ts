// Real clutter is rarely uniform. A strip through the middle of a normal cloud is dense, but it is no line.
import { MAX_CLOUD_ELONGATION } from "../constants.ts";
import { type Component, getDensity } from "./component.ts";
import { fitAxis, projectOnNormal, projectOnTangent } from "./geometry.ts";
import { findClutter, findMembers, type Mixture } from "./mixture.ts";

/**
 * The log-likelihood ratio of `component` amid a normal cloud against the cloud alone, on its members and the
 * clutter, and the fraction of those points that are clutter.
 */
export function compareWithCloud(
  mixture: Mixture,
  component: Component,
): { gain: number; clutterFraction: number } {
  const { x, y } = mixture.scene;
  const members = findMembers(mixture, component);
  const indices = members.concat(findClutter(mixture));
  const axis = fitAxis(mixture.scene, indices, component.segment);
  let sumOfSquares = 0;
  for (const i of indices) sumOfSquares += projectOnTangent(axis, x[i], y[i]) ** 2;
  const majorSigma = Math.sqrt(sumOfSquares / indices.length);
  const minorSigma = Math.max(axis.sigma, majorSigma / MAX_CLOUD_ELONGATION);
  const peakDensity = indices.length / (2 * Math.PI * majorSigma * minorSigma);
  const clutterFraction = Math.max(1, indices.length - members.length) / indices.length;
  let gain = indices.length * Math.log(clutterFraction);
  for (let k = 0, next = 0; next < members.length; k++) {
    const i = component.indices[k];
    if (i !== members[next]) continue;
    next++;
    const u = projectOnTangent(axis, x[i], y[i]) / majorSigma;
    const v = projectOnNormal(axis, x[i], y[i]) / minorSigma;
    gain += Math.log1p(
      getDensity(component, k) / (clutterFraction * peakDensity * Math.exp(-(u * u + v * v) / 2)),
    );
  }
  return { gain, clutterFraction };
}
