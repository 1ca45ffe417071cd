// Validates the options of `analyze`, and converts its points to the form that the methods read.

import { createInvalidValueError, FitError } from "../core/error.ts";
import { findPositiveIndices, gatherValues } from "../core/gather.ts";
import {
  expandToInputRows,
  isWeightRule,
  type ResolvedPoints,
  readNumbers,
  resolvePoints,
  type WeightRule,
} from "../core/input/resolve.ts";
import type { Method, OptionTable } from "../core/options/descriptor.ts";
import { INFERENCE_OPTIONS } from "../core/options/inference-options.ts";
import { LIBRARY_OPTIONS } from "../core/options/library-options.ts";
import { excludesOutliers, validateOutlierOptions } from "../core/options/robust-options.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import type { Point, Points } from "../core/points.ts";
import { validateChoice, validateCoordinate, validatePoint } from "../core/validate.ts";
import { isMoments, requirePoints, resolveMoments } from "../fit/closed-form/common.ts";
import { averageReplicates } from "../fit/closed-form/deming.ts";
import { getStatedErrors } from "../fit/york/york.ts";
import type { CenteredMoments } from "../moments/centered-moments.ts";
import type { Moments } from "../moments/moments.ts";
import { selectInliers } from "../robust/select-inliers.ts";
import type { Jackknife } from "./jackknife.ts";
import { type PointSummary, summarizePoints, type WeightedColumns } from "./point-summary.ts";
import type { AnalyzeOptions } from "./report.ts";

/** Validated options, with defaults applied. */
export interface AnalysisSettings
  extends Pick<AnalyzeOptions, "errors" | "variant" | "varianceRatio" | "outliers" | "threshold" | "seed"> {
  readonly method: Method;
  readonly level: number;
  readonly intervals: NonNullable<AnalyzeOptions["intervals"]>;
  readonly nullSlope: number;
  readonly through?: Point;
  readonly at?: Float64Array;
  /** The replicates of each unknown. */
  readonly atY?: readonly Float64Array[];
}

export interface AnalysisInput {
  /** Weighted, if there are weights. */
  readonly moments: CenteredMoments;
  /** Absent if the caller gave `Moments`. */
  readonly summary?: PointSummary;
  /** The points to fit: no outliers and no weights of 0. Absent for `Moments` and for a long stream. */
  readonly points?: ResolvedPoints;
  /** The rule that gave the weights, or `"column"` if they were given. */
  readonly weighting?: WeightRule | "column";
  /** At the input's indices. */
  readonly inliers?: Uint8Array;
  /** Deming's variance ratio, if replicates gave it. */
  readonly estimatedRatio?: number;
  /** Deming's refits, from a second pass over a stream. */
  readonly jackknife?: Jackknife;
  readonly cache?: AnalysisCache;
}

/** Results that the methods of a job share for one group. It starts empty. */
export interface AnalysisCache {
  /** The other fields describe these. */
  points?: WeightedColumns;
  summary?: PointSummary;
  /** |t| for a vertical slope of 0, with no `through`. */
  trendStatistic?: number;
}

const COLUMN_NAMES = ["x", "y", "weights", "sx", "sy", "rho", "xReplicate", "yReplicate"] as const;

export function resolveSettings<Row>(
  options: AnalyzeOptions<Row>,
  table: OptionTable = LIBRARY_OPTIONS,
): AnalysisSettings {
  const defaults = INFERENCE_OPTIONS;
  const method = validateChoice(
    "method",
    options?.method ?? defaults.method.default,
    defaults.method.choices,
  );
  validateOptions(options, method, table);
  validateOutlierOptions(options, method);
  const { errors, variant, varianceRatio, outliers, threshold, seed, through, at, atY } = options;
  return {
    method,
    level: options.level ?? defaults.level.default,
    intervals: options.intervals ?? defaults.intervals.default,
    nullSlope: options.nullSlope ?? defaults.nullSlope.default,
    through: through && validatePoint("through", through),
    at: at === undefined ? undefined : readValues("at", at),
    atY: atY === undefined ? undefined : readUnknowns(atY),
    errors,
    variant,
    varianceRatio,
    outliers,
    threshold,
    seed,
  };
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value;
}

/** One value, or a list of values. */
function readValues(name: string, values: unknown, index?: number): Float64Array {
  if (!isList(values)) return Float64Array.of(validateCoordinate(name, values, index));
  return readNumbers(index === undefined ? name : `${name}[${index}]`, values);
}

function readUnknowns(atY: unknown): Float64Array[] {
  if (!isList(atY)) return [readValues("atY", atY)];
  return Array.from(atY, (item, index) => {
    const replicates = readValues("atY", item, index);
    if (replicates.length === 0) throw createInvalidValueError("atY", item, "at least one reading", index);
    return replicates;
  });
}

export function createAnalysisInput<Row>(
  points: Points<Row> | Moments,
  options: AnalyzeOptions<Row>,
  settings: AnalysisSettings,
  cache?: AnalysisCache,
): AnalysisInput {
  if (!isMoments(points))
    return createInputFromPoints(resolvePoints(points, options, settings.method), settings, cache);
  if (excludesOutliers(settings, settings.method) || options.xReplicate || options.yReplicate)
    requirePoints(points);
  if (settings.intervals === "sandwich") {
    throw new FitError("invalid-input", 'cannot be "sandwich" for Moments. Pass the points.', {
      option: "intervals",
      subject: "intervals",
    });
  }
  // `resolveMoments` refuses any weights beside Moments, but its type has no weight rules.
  const moments = resolveMoments<Row>(points, {
    ...options,
    weights: isWeightRule(options.weights) ? [] : options.weights,
  });
  const hasWeights = moments.weight * moments.unitWeight !== moments.n;
  return { moments, weighting: hasWeights ? "column" : undefined };
}

export function createInputFromPoints(
  resolved: ResolvedPoints,
  settings: AnalysisSettings,
  cache: AnalysisCache = {},
): AnalysisInput {
  const { method, threshold, seed, through } = settings;
  const averaged = method === "deming" ? averageReplicates(resolved, settings) : undefined;
  const all = averaged ?? resolved;
  const { weights } = all;
  let inliers: Uint8Array | undefined;
  if (excludesOutliers(settings, method)) {
    // Too few points fail here as they do in a fit.
    resolveMoments(all, { weights });
    const statedErrors = method === "york" ? getStatedErrors(all) : undefined;
    inliers = selectInliers(all, { method, threshold, seed, weights, statedErrors, through });
  }
  const mask = inliers ?? (weights?.includes(0) ? weights : undefined);
  const points = mask ? selectRows(all, findPositiveIndices(mask)) : all;
  const summary = getSummary(points, cache);
  // An outlier's replicates must not enter the variance ratio.
  const ratioSource =
    inliers && averaged?.isRatioEstimated
      ? averageReplicates(selectRows(resolved, findPositiveIndices(inliers)), settings)
      : averaged;
  return {
    moments: summary.moments,
    summary,
    cache,
    points,
    weighting: resolved.weightRule ?? (weights && "column"),
    inliers: inliers && expandToInputRows(inliers, resolved, 0),
    estimatedRatio: ratioSource?.isRatioEstimated ? ratioSource.varianceRatio : undefined,
  };
}

function getSummary(points: WeightedColumns, cache: AnalysisCache): PointSummary {
  const { x, y, weights } = points;
  if (cache.summary && cache.points?.x === x && cache.points.y === y && cache.points.weights === weights)
    return cache.summary;
  cache.summary = summarizePoints(points, resolveMoments(points, { weights }));
  cache.points = points;
  cache.trendStatistic = undefined;
  return cache.summary;
}

/** The points at `rows`, with every per-point option. They keep their input indices. */
export function selectRows(points: ResolvedPoints, rows: Int32Array): ResolvedPoints {
  const { indices } = points;
  const selected = { ...points, indices: indices ? rows.map((row) => indices[row]) : rows };
  for (const name of COLUMN_NAMES) {
    const column = points[name];
    if (column) selected[name] = gatherValues(column, rows);
  }
  return selected;
}

/** For the methods that sums cannot serve. */
export function getPoints({ points }: AnalysisInput): ResolvedPoints {
  if (points) return points;
  throw new FitError("invalid-input", "This method needs the points themselves, not their Moments.");
}
