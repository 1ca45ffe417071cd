// Total least squares in more dimensions: the best line and the best plane.

import { createInvalidValueError, createTooFewPointsError, FitError } from "../core/error.ts";
import { findPositiveIndices } from "../core/gather.ts";
import { expandToInputRows } from "../core/input/resolve.ts";
import { setSkippedCount } from "../core/line.ts";
import { FIT_OPTIONS } from "../core/options/method-options.ts";
import {
  type OutlierOptions,
  ROBUST_OPTIONS,
  validateOutlierOptions,
} from "../core/options/robust-options.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import type { WeightOptions } from "../core/points.ts";
import { normalizeSign } from "../linalg/directions.ts";
import { MAX_PLANE_SEARCH_DIMENSION } from "../robust/constants.ts";
import { composeIndices, createMask } from "../robust/indices.ts";
import { findSubspaceInliers } from "../robust/subspace-inliers.ts";
import { resolveSpacePoints, type SpaceAccessors, type SpacePoints, type WeightedColumns } from "./input.ts";
import { areAxesTied, computePrincipalAxes } from "./principal-axes.ts";
import { computeSignedDistances } from "./residuals.ts";
import { createColumnSource, createRowSource, gatherColumns, type PointSource } from "./source.ts";

/**
 * The options of `fitPlane` and `fitLineND`.
 *
 * @example
 * const options: SpaceOptions = { outliers: "exclude", threshold: 0.02, missing: "skip" };
 */
export interface SpaceOptions<Row = unknown>
  extends SpaceAccessors<Row>,
    WeightOptions<Row>,
    OutlierOptions {}

interface SpaceFit {
  /** The weighted mean of the fitted points. */
  readonly centroid: number[];
  /** The weighted sum of squared distances of the fitted points. */
  readonly error: number;
  /** With `outliers: "exclude"`: 1 for each point that was fitted, and 0 for any other. */
  readonly inliers?: Uint8Array;
  /** With `outliers: "exclude"`: the number of inliers. */
  readonly n?: number;
  /** With `outliers: "exclude"`: the standard deviation of the distance of an inlier of weight 1. */
  readonly sigma?: number;
  /** The number of rows that `missing: "skip"` omitted. */
  readonly skippedCount?: number;
}

/**
 * The line through `centroid` along `direction`.
 *
 * @example
 * const { centroid, direction }: LineND = fitLineND([[0, 0, 0], [1, 2, 2], [2, 4, 4]]);
 */
export interface LineND extends SpaceFit {
  /** A unit vector, with its largest component positive. */
  readonly direction: number[];
}

/**
 * The plane through `centroid` that is perpendicular to `normal`.
 *
 * @example
 * const { centroid, normal }: Plane = fitPlane([[0, 0, 2], [1, 0, 2], [0, 1, 2]]);
 */
export interface Plane extends SpaceFit {
  /** A unit vector, with its largest component positive. */
  readonly normal: number[];
}

/**
 * The line with the least sum of squared distances from `points`.
 *
 * @example
 * fitLineND([[1, 2, 0], [1, 2, 4], [1, 2, 9]]).direction; // [0, 0, 1]
 */
export function fitLineND<Row>(points: SpacePoints<Row>, options: SpaceOptions<Row> = {}): LineND {
  return fitSubspace(points, options, "direction");
}

/**
 * The plane (in d dimensions, the hyperplane) with the least sum of squared distances from `points`.
 *
 * @example
 * fitPlane({ x: [0, 1, 0, 1], y: [0, 0, 1, 2], z: [2, 2, 2, 2] }).normal; // [0, 0, 1]
 */
export function fitPlane<Row>(points: SpacePoints<Row>, options: SpaceOptions<Row> = {}): Plane {
  return fitSubspace(points, options, "normal");
}

/** The field that holds the unit vector: of a line, or of a plane. */
type VectorName = "direction" | "normal";
type SubspaceFit<Name extends VectorName> = SpaceFit & Record<Name, number[]>;

function fitSubspace<Row, Name extends VectorName>(
  points: SpacePoints<Row>,
  options: SpaceOptions<Row>,
  name: Name,
): SubspaceFit<Name> {
  validateOptions(options, "space", { ...FIT_OPTIONS, ...ROBUST_OPTIONS });
  validateOutlierOptions(options, "space");
  const rowSource = Object.keys(options).length === 0 ? createRowSource(points) : undefined;
  if (rowSource) return solveSubspace(rowSource, name).fit;
  const resolved = resolveSpacePoints(points, options);
  const positive = resolved.weights?.includes(0) ? findPositiveIndices(resolved.weights) : undefined;
  const weighted = positive ? gatherColumns(resolved, positive) : resolved;
  if (options.outliers !== "exclude")
    return setSkippedCount(solveSubspace(createColumnSource(weighted), name).fit, resolved);

  // In input order, so that the result equals the fit of those rows exactly.
  const inliers = findPositiveIndices(
    createMask(findInliers(weighted, options, name), weighted.columns[0].length),
  );
  const { fit, sigma } = solveSubspace(createColumnSource(gatherColumns(weighted, inliers)), name);
  const mask = createMask(positive ? composeIndices(positive, inliers) : inliers, resolved.columns[0].length);
  return setSkippedCount(
    { ...fit, n: inliers.length, sigma, inliers: expandToInputRows(mask, resolved, 0) },
    resolved,
  );
}

function findInliers(
  points: WeightedColumns,
  { threshold, seed }: OutlierOptions,
  name: VectorName,
): Int32Array {
  const { columns, weights } = points;
  const rank = validateRank(columns[0].length, columns.length, name);
  if (name === "normal" && columns.length > MAX_PLANE_SEARCH_DIMENSION) {
    throw createInvalidValueError(
      "outliers",
      "exclude",
      `"keep" for a plane in over ${MAX_PLANE_SEARCH_DIMENSION} dimensions`,
    );
  }
  const computeFitDistances = (inliers: Int32Array): Float64Array =>
    computeSignedDistances(
      solveSubspace(createColumnSource(gatherColumns(points, inliers)), name).fit,
      columns,
    ).map(Math.abs);
  return findSubspaceInliers(columns, { rank, weights, threshold, seed, computeFitDistances });
}

/** The dimension of the line or plane, if there are enough points for it. */
function validateRank(pointCount: number, dimension: number, name: VectorName): number {
  const rank = name === "direction" ? 1 : dimension - 1;
  if (pointCount > rank) return rank;
  if (rank === 1) throw createTooFewPointsError(pointCount);
  throw new FitError(
    "too-few-points",
    `This plane needs ${rank + 1} points; got ${pointCount}. Add more points.`,
  );
}

function solveSubspace<Name extends VectorName>(
  source: PointSource,
  name: Name,
): { fit: SubspaceFit<Name>; sigma: number } {
  const { pointCount, sample, weightUnit } = source;
  const rank = validateRank(pointCount, sample.columns.length, name);
  const cloud = computePrincipalAxes(source);
  if (areAxesTied(cloud, rank - 1, pointCount)) {
    throw new FitError(
      "no-direction",
      name === "direction"
        ? "Several directions fit these points equally well. Check that they follow a line."
        : "Several planes fit these points equally well. Check that they are not in a line.",
    );
  }
  const { origin, axes, squares, unit } = cloud;
  const sumOfSquares = squares.slice(rank).reduce((sum, square) => sum + square) * weightUnit;
  const vector = normalizeSign(axes[name === "direction" ? 0 : rank]);
  const vectorField = { [name]: vector } as Record<Name, number[]>;
  const fit = { centroid: origin, ...vectorField, error: sumOfSquares * unit * unit };
  return { fit, sigma: unit * Math.sqrt(sumOfSquares / Math.max(1, pointCount - rank - 1)) };
}
