// The uncertainty of a line as plain data, relative to the fit's anchor. Intervals, bands and predictions derive from it.
import { centerX, uncenterX, uncenterY } from "../core/anchor.ts";
import { computeRuleWeight, type WeightRule } from "../core/input/resolve.ts";
import type { Interval } from "../core/interval.ts";
import type { Fit } from "../core/line.ts";

/** Another line minus the fitted one. */
export type LineOffset = readonly [heightAtAnchor: number, slope: number];

/** A confidence band. On each side, the offsets of the height and of a limit line add in quadrature. */
export interface Envelope {
  /** The confidence limits of the line's height, minus that height. */
  readonly height: Interval;
  /** The lines whose slopes are the confidence limits of the slope. */
  readonly lines: readonly [low: LineOffset, high: LineOffset];
}

/** The standard deviation of one new observation of y. */
export interface ObservationNoise {
  /** At weight 1. */
  readonly sd: number;
  readonly weightRule?: WeightRule;
  /** Under unequal scatter it is at least hypot(`base`, `rate`·(x − anchor − `originOffset`)). */
  readonly growth?: { readonly base: number; readonly rate: number; readonly originOffset: number };
}

export interface LineEstimate extends LineErrors {
  /** The x of the waist, rounded for display. */
  readonly waist: number;
  /** The half-width of an interval, in standard errors. */
  readonly critical: number;
  /** Absent for the normal distribution. */
  readonly degreesOfFreedom?: number;
  /** At each x, the widest applies. */
  readonly envelopes: readonly Envelope[];
  readonly noise?: ObservationNoise;
}

/** The covariance of slope and height in diagonal form. */
export interface LineErrors {
  /** The waist, where the line's height is uncorrelated with its slope, minus the anchor's x. */
  readonly waistOffset: number;
  /** The standard error of the height at the waist. */
  readonly heightSE: number;
  readonly slopeSE: number;
}

export type BandKind = "confidence" | "prediction";

type AnchoredLine = Pick<Fit, "anchor" | "slope">;

/** `slopeLimits` are relative to the slope. They default to ± `critical`·`slopeSE`. */
export function createEnvelope(
  { waistOffset, heightSE, slopeSE }: LineErrors,
  critical: number,
  slopeLimits: Interval = [-critical * slopeSE, critical * slopeSE],
): Envelope {
  const [low, high] = slopeLimits;
  // Subtracting from 0 avoids −0, which JSON does not preserve.
  return {
    height: [0 - critical * heightSE, critical * heightSE],
    lines: [
      [0 - low * waistOffset, low + 0],
      [0 - high * waistOffset, high],
    ],
  };
}

export function createLineEstimate(
  { anchor }: AnchoredLine,
  { waistOffset, heightSE, slopeSE }: LineErrors,
  details: Omit<LineEstimate, "waist" | keyof LineErrors>,
): LineEstimate {
  return {
    waist: uncenterX(anchor, waistOffset),
    waistOffset: waistOffset + 0,
    heightSE,
    slopeSE,
    ...details,
  };
}

/** The standard error of the line's y at the anchor's x plus `offset`. */
export function computeHeightSE({ waistOffset, heightSE, slopeSE }: LineErrors, offset: number): number {
  return Math.hypot(heightSE, slopeSE * (offset - waistOffset));
}

export function getSlopeInterval({ slope }: AnchoredLine, { envelopes }: LineEstimate): Interval {
  let down = 0;
  let up = 0;
  for (const { lines } of envelopes) {
    down = Math.min(down, lines[0][1]);
    up = Math.max(up, lines[1][1]);
  }
  return [slope + down, slope + up];
}

/** The limits of the confidence band minus the line's y, at the anchor's x plus `offset`. */
export function computeConfidenceOffsets(
  { envelopes }: Pick<LineEstimate, "envelopes">,
  offset: number,
): Interval {
  let down = 0;
  let up = 0;
  for (const { height, lines } of envelopes) {
    const first = lines[0][0] + lines[0][1] * offset;
    const second = lines[1][0] + lines[1][1] * offset;
    down = Math.max(down, Math.hypot(height[0], Math.min(0, first, second)));
    up = Math.max(up, Math.hypot(height[1], Math.max(0, first, second)));
  }
  return [-down, up];
}

export function getInterceptInterval(fit: Fit, estimate: Pick<LineEstimate, "envelopes">): Interval {
  const [down, up] = computeConfidenceOffsets(estimate, centerX(fit.anchor, 0));
  return [fit.intercept + down, fit.intercept + up];
}

/** The standard deviation of one new y at `x`, which is the anchor's x plus `offset`. Undefined if it is not known. */
export function computeObservationSD({ noise }: LineEstimate, x: number, offset: number): number | undefined {
  if (!noise) return undefined;
  const { sd, weightRule, growth } = noise;
  const weight = weightRule ? computeRuleWeight(weightRule, x) : 1;
  if (!(weight > 0 && weight < Infinity)) return undefined;
  const minimum = growth ? Math.hypot(growth.base, growth.rate * (offset - growth.originOffset)) : 0;
  return Math.max(sd / Math.sqrt(weight), minimum);
}

/** The limits of a band minus the line's y, at `x`. Undefined where there is no such band, or it overflows. */
export function computeBandOffsets(
  { anchor }: AnchoredLine,
  estimate: LineEstimate,
  x: number,
  kind: BandKind,
): Interval | undefined {
  const offset = centerX(anchor, x);
  const sd = kind === "prediction" ? computeObservationSD(estimate, x, offset) : 0;
  if (sd === undefined) return undefined;
  const [down, up] = computeConfidenceOffsets(estimate, offset).map((limit) =>
    Math.hypot(limit, estimate.critical * sd),
  );
  return Number.isFinite(down + up) ? [-down, up] : undefined;
}

/** The limits of a band at `x`. */
export function computeBand(
  fit: AnchoredLine,
  estimate: LineEstimate,
  x: number,
  kind: BandKind,
): Interval | undefined {
  const offsets = computeBandOffsets(fit, estimate, x, kind);
  const rise = fit.slope * centerX(fit.anchor, x);
  return offsets && [uncenterY(fit.anchor, rise + offsets[0]), uncenterY(fit.anchor, rise + offsets[1])];
}
