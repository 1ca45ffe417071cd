import { createInvalidValueError } from "../core/error.ts";
import { expandToInputRows } from "../core/input/resolve.ts";
import { FIT_OPTIONS } from "../core/options/method-options.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import { resolveSpacePoints, type SpaceAccessors, type SpacePoints } from "./input.ts";

/** A plane has `normal`, and a line has `direction`. */
interface Subspace {
  readonly centroid: readonly number[];
  readonly normal?: readonly number[];
  readonly direction?: readonly number[];
}

/**
 * Each point's distance from the result of `fitPlane` or `fitLineND`. For a plane it is signed: positive on the
 * side to which `normal` points. A row that `missing: "skip"` omits has the residual NaN.
 *
 * @example
 * const plane = fitPlane([[0, 0, 2], [1, 0, 2], [0, 1, 2]]);
 * computeResidualsND(plane, [[5, 5, 3], [1, 1, 0]]); // Float64Array [1, -2]
 */
export function computeResidualsND<Row>(
  fit: Subspace,
  points: SpacePoints<Row>,
  options: SpaceAccessors<Row> = {},
): Float64Array {
  const { x, y, z, missing } = FIT_OPTIONS;
  validateOptions(options, "space", { x, y, z, missing });
  const vector = fit?.normal ?? fit?.direction;
  if (!Array.isArray(vector) || !Array.isArray(fit.centroid)) {
    throw createInvalidValueError("fit", fit, "the result of fitPlane or fitLineND");
  }
  const resolved = resolveSpacePoints(points, options);
  const { columns } = resolved;
  if (columns.length !== vector.length && columns[0].length > 0) {
    throw createInvalidValueError(
      "the dimension of points",
      columns.length,
      `${vector.length}, like that of fit`,
    );
  }
  return expandToInputRows(computeSignedDistances(fit, columns), resolved, NaN);
}

export function computeSignedDistances(
  { centroid, normal, direction = [] }: Subspace,
  columns: readonly Float64Array[],
): Float64Array {
  const vector = normal ?? direction;
  const distances = new Float64Array(columns[0].length);
  columns.forEach((column, j) => {
    for (let i = 0; i < distances.length; i++) distances[i] += (column[i] - centroid[j]) * vector[j];
  });
  if (normal) return distances;
  const offset = new Array<number>(columns.length).fill(0);
  for (let i = 0; i < distances.length; i++) {
    for (let j = 0; j < columns.length; j++)
      offset[j] = columns[j][i] - centroid[j] - distances[i] * direction[j];
    distances[i] = Math.hypot(...offset);
  }
  return distances;
}
