// The classical standard error, interval and test of the slope, for each method that is fitted from moments.
import type { Interval } from "../core/interval.ts";
import { convertUnit } from "../core/units.ts";
import { computeCorrelation, getResidualSum } from "../fit/closed-form/common.ts";
import type { CenteredMoments } from "../moments/centered-moments.ts";
import type { ErrorRatio } from "./residual-model.ts";

/** The shape of the scatter about the pivot. */
export interface ScatterShape {
  readonly r: number;
  /** √(Syy/Sxx), in the user's units. */
  readonly sdRatio: number;
  /** The standard error of r: √((1 − r²)/degrees of freedom). */
  readonly correlationSE: number;
}

export interface SlopeRule {
  readonly errorRatio: ErrorRatio;
  computeSE(slope: number, shape: ScatterShape): number;
  /** The confidence limits minus the slope, from `halfWidth` = t·SE; or the reason why there are none. */
  computeLimits(slope: number, halfWidth: number): Interval | string;
  /** The t statistic of `nullSlope`. */
  computeStatistic(slope: number, slopeSE: number, nullSlope: number): number;
}

export function computeScatterShape(pivot: CenteredMoments, degreesOfFreedom: number): ScatterShape {
  const { sxx, syy, unitX, unitY } = pivot;
  const residual = getResidualSum(pivot);
  return {
    r: computeCorrelation(pivot),
    sdRatio: convertUnit(Math.sqrt(syy) / Math.sqrt(sxx), unitY, unitX),
    correlationSE: residual === 0 ? 0 : Math.sqrt(residual / syy / degreesOfFreedom),
  };
}

export const VERTICAL_RULE: SlopeRule = {
  errorRatio: Infinity,
  computeSE: (_, { sdRatio, correlationSE }) => sdRatio * correlationSE,
  computeLimits: (_, halfWidth) => [-halfWidth, halfWidth],
  computeStatistic: (slope, slopeSE, nullSlope) => (slope - nullSlope) / slopeSE,
};

/** Jolicoeur's (1968) interval, which is symmetric in the angle, and Pitman's (1939) test. */
export const TOTAL_RULE: SlopeRule = {
  errorRatio: 1,
  computeSE(slope, { r, sdRatio, correlationSE }) {
    const aspect = Math.min(sdRatio, 1 / sdRatio);
    const angleSE = (aspect * correlationSE) / Math.hypot(1 - aspect * aspect, 2 * r * aspect);
    return angleSE + slope * angleSE * slope;
  },
  computeLimits(slope, halfWidth) {
    const secant = Math.hypot(1, slope);
    const sine = halfWidth / secant / secant;
    if (sine >= 1)
      return "The points are so widely scattered that every direction is plausible: there is no interval.";
    const cosine = Math.sqrt(1 - sine * sine);
    const product = (halfWidth / secant) * (slope / secant);
    if (Math.abs(product) >= cosine) {
      return "The plausible directions include the vertical, so the slope has no finite interval.";
    }
    return [-halfWidth / (cosine + product), halfWidth / (cosine - product)];
  },
  computeStatistic(slope, slopeSE, nullSlope) {
    const secant = Math.hypot(1, nullSlope);
    return ((slope - nullSlope) / slopeSE) * (1 / secant / secant + (slope / secant) * (nullSlope / secant));
  },
};

/** Jolicoeur and Mosimann's (1968) interval, the slope times or over one factor, and Pitman's test. */
export const REDUCED_MAJOR_AXIS_RULE: SlopeRule = {
  errorRatio: "slope-squared",
  computeSE: (slope, { correlationSE }) => Math.abs(slope) * correlationSE,
  computeLimits(slope, halfWidth) {
    const relative = halfWidth / Math.abs(slope);
    const outward = halfWidth * (1 + relative / (1 + Math.hypot(1, relative)));
    const inward = outward / (Math.hypot(1, relative) + relative);
    return slope > 0 ? [-inward, outward] : [-outward, inward];
  },
  computeStatistic: (slope, slopeSE, nullSlope) =>
    (((slope - nullSlope) / slopeSE) * (1 + slope / nullSlope)) / 2,
};
