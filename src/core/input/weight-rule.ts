// Calibration weights, which are a function of x.
import { createInvalidValueError } from "../error.ts";
import { POINT_OPTIONS } from "../options/point-options.ts";

export type WeightRule = (typeof POINT_OPTIONS.weights.choices)[number];

export function isWeightRule(weights: unknown): weights is WeightRule {
  return POINT_OPTIONS.weights.choices.includes(weights as WeightRule);
}

/** The weight that `rule` gives a point at `x`. It is valid only if it is positive and finite. */
export function computeRuleWeight(rule: WeightRule, x: number): number {
  return rule === "1/x" ? 1 / x : 1 / (x * x);
}

export function computeRuleWeights(rule: WeightRule, x: Float64Array, indices?: Int32Array): Float64Array {
  const weights = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    weights[i] = computeRuleWeight(rule, x[i]);
    if (!(weights[i] > 0 && weights[i] < Infinity)) {
      throw createInvalidValueError(
        "x",
        x[i],
        `a value at which the weight ${rule} is positive and finite`,
        indices?.[i] ?? i,
      );
    }
  }
  return weights;
}
