import { createInvalidValueError, FitError } from "../core/error.ts";
import { setSkippedCount } from "../core/line.ts";
import { validatePointOptions } from "../core/options/validate-options.ts";
import type { Coordinate, Point, Points, WeightOptions } from "../core/points.ts";
import { validateCoordinate, validateFinite, validatePositive } from "../core/validate.ts";
import { computeMoments } from "./accumulate.ts";
import {
  CenteredMoments,
  cloneMoments,
  getCentroid,
  mergeMoments,
  setSinglePoint,
} from "./centered-moments.ts";

const VERSION = 1;
const NON_NEGATIVE = ["n", "weight", "sxx", "syy", "residual"] as const;
const SIGNED = ["x", "xLow", "y", "yLow", "sxy"] as const;
const UNITS = ["unitX", "unitY", "unitWeight"] as const;

type StoredField = (typeof NON_NEGATIVE | typeof SIGNED | typeof UNITS)[number];

/**
 * The stored form of `Moments`; docs/library.md defines each field.
 *
 * @example
 * const stored: MomentsJSON = new Moments().add(0, 1).toJSON();
 */
export type MomentsJSON = { readonly version: number; readonly skippedCount?: number } & {
  readonly [Field in StoredField]: number;
};

const onePoint = /* @__PURE__ */ new CenteredMoments();
const batch = /* @__PURE__ */ new CenteredMoments();

/**
 * A running summary of points in constant memory. Every closed-form fit takes one in place of points.
 *
 * @example
 * const moments = new Moments().add(0, 1).addAll([[1, 3], [2, 5]]);
 * fitVertical(moments).slope; // 2
 */
export class Moments {
  /** @internal */
  readonly summary: CenteredMoments = new CenteredMoments();

  /** Restores what `toJSON` gave, as an object or as JSON text. */
  static from(json: MomentsJSON | string): Moments {
    const stored = typeof json === "string" ? parseJson(json) : json;
    if (stored?.version !== VERSION) throw createInvalidValueError("version", stored?.version, `${VERSION}`);
    const moments = new Moments();
    const { summary } = moments;
    for (const field of SIGNED) summary[field] = validateFinite(field, stored[field]);
    for (const field of NON_NEGATIVE) summary[field] = validateNonNegative(field, stored[field]);
    for (const field of UNITS) summary[field] = validatePositive(field, stored[field]);
    if (stored.skippedCount !== undefined)
      summary.skippedCount = validateNonNegative("skippedCount", stored.skippedCount);
    if (!Number.isInteger(summary.n)) throw createInvalidValueError("n", summary.n, "an integer");
    if (summary.n > 0) validatePositive("weight", summary.weight);
    // Cauchy–Schwarz, with a margin for rounding.
    if (Math.abs(summary.sxy) > 1.001 * Math.sqrt(summary.sxx) * Math.sqrt(summary.syy)) {
      throw createInvalidValueError("sxy", summary.sxy, "at most √(sxx·syy) in magnitude");
    }
    return moments;
  }

  /** How many points of positive weight were added. */
  get n(): number {
    return this.summary.n;
  }

  /** The number of rows that `missing: "skip"` omitted. */
  get skippedCount(): number {
    return this.summary.skippedCount ?? 0;
  }

  /** The weighted mean of the points; `undefined` while there are none. */
  get centroid(): Point | undefined {
    return this.n > 0 ? getCentroid(this.summary) : undefined;
  }

  /** The weighted sums of squares and products about the centroid. */
  get scatter(): { readonly xx: number; readonly xy: number; readonly yy: number } {
    const { sxx, sxy, syy, unitX, unitY, unitWeight } = this.summary;
    return {
      xx: sxx * unitX * unitWeight * unitX,
      xy: sxy * unitX * unitWeight * unitY,
      yy: syy * unitY * unitWeight * unitY,
    };
  }

  /** Adds one point. */
  add(x: Coordinate, y: Coordinate, weight = 1): this {
    const pointX = validateCoordinate("x", x);
    const pointY = validateCoordinate("y", y);
    if (validateNonNegative("weight", weight) === 0) return this;
    return addMoments(this, setSinglePoint(onePoint, pointX, pointY, weight));
  }

  /** Adds points of any shape. If one of them is invalid, none is added. */
  addAll<Row>(points: Points<Row>, options: WeightOptions<Row> = {}): this {
    // Of the fits from moments, this one has no option but those for reading points.
    validatePointOptions(options, "reduced-major-axis");
    return addMoments(this, computeMoments(points, options, batch));
  }

  /** Adds the points of `other`, which stays as it is. */
  merge(other: Moments): this {
    if (!(other instanceof Moments))
      throw createInvalidValueError("other", other, "Moments; restore JSON with Moments.from");
    return addMoments(this, other === this ? cloneMoments(other.summary) : other.summary);
  }

  /** The stored form, which `Moments.from` restores. */
  toJSON(): MomentsJSON {
    const fields = [...NON_NEGATIVE, ...SIGNED, ...UNITS].map((field) => [field, this.summary[field]]);
    return setSkippedCount({ version: VERSION, ...Object.fromEntries(fields) }, this.summary);
  }
}

function addMoments<Whole extends Moments>(whole: Whole, part: CenteredMoments): Whole {
  const { summary } = whole;
  if (part.skippedCount !== undefined) summary.skippedCount = whole.skippedCount + part.skippedCount;
  mergeMoments(summary, part);
  return whole;
}

function validateNonNegative(name: string, value: number): number {
  if (validateFinite(name, value) < 0) throw createInvalidValueError(name, value, "at least 0");
  return value;
}

function parseJson(text: string): MomentsJSON {
  try {
    return JSON.parse(text);
  } catch {
    throw new FitError(
      "invalid-input",
      "json is not valid JSON. Pass the result of JSON.stringify(moments).",
    );
  }
}
