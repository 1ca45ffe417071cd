import { createTooFewPointsError } from "../core/error.ts";
import { expandToInputRows, resolvePoints } from "../core/input/resolve.ts";
import { setSkippedCount } from "../core/line.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import type { Columns, Point, Points } from "../core/points.ts";
import { SEGMENT_SAMPLE_SIZE } from "./constants.ts";
import type { RobustOptions } from "./fit-robust.ts";
import { gatherPoints } from "./indices.ts";
import { findLineGroups } from "./line-groups.ts";
import { fitWithSigma, getAxis, type NoisyFit, SEARCH_OPTIONS, validateLength } from "./result.ts";
import { samplePoints } from "./sample.ts";
import { computeExtent } from "./segments/geometry.ts";

/**
 * The options of `findLines`.
 *
 * @example
 * const options: FindLinesOptions = { threshold: 0.05, maxGap: 0.5 };
 */
export interface FindLinesOptions<Row = unknown> extends RobustOptions<Row> {
  /** The number of lines to return; fewer only if the points cannot supply them. Estimated by default. */
  readonly count?: number;
  /** Splits a line at any longer gap between neighboring points along it. */
  readonly maxGap?: number;
}

/**
 * The total least squares fit of one line's points.
 *
 * @example
 * const { slope, sigma, ends }: FoundLine = findLines([[0, 0], [1, 1], [2, 2]]).lines[0];
 */
export interface FoundLine extends NoisyFit {
  /** The feet of the line's outermost points, from left to right, or upward. */
  readonly ends: readonly [Point, Point];
}

/**
 * The result of `findLines`.
 *
 * @example
 * const { lines, labels }: FoundLines = findLines([[0, 0], [1, 1], [2, 2]]);
 */
export interface FoundLines {
  /** In descending order of `n`. */
  readonly lines: readonly FoundLine[];
  /** Each point's index in `lines`, or −1. */
  readonly labels: Int32Array;
  /** The number of rows that `missing: "skip"` omitted. */
  readonly skippedCount?: number;
}

/**
 * The straight segments among the points, each fitted by total least squares.
 *
 * @example
 * const wall = [0, 1, 2, 3, 4, 10, 11, 12, 13].map((x) => [x, 2]);
 * findLines(wall, { maxGap: 3 }).lines.map((line) => line.n); // [5, 4]
 */
export function findLines<Row>(points: Points<Row>, options: FindLinesOptions<Row> = {}): FoundLines {
  validateOptions(options, "lines", SEARCH_OPTIONS);
  const resolved = resolvePoints(points, options);
  const { x, y } = resolved;
  if (x.length < 2) throw createTooFewPointsError(x.length);
  // In a canonical order even exact ties, which small inputs often have, are resolved alike for any row order.
  const order = x.length <= SEGMENT_SAMPLE_SIZE ? samplePoints([x, y], x.length) : undefined;
  const columns = order ? gatherPoints(resolved, order) : { x, y };
  const groups = findLineGroups(columns, options);
  const labels = new Int32Array(x.length).fill(-1);
  const lines = groups.map((group, label) => {
    const indices = order ? group.map((k) => order[k]).sort((i, j) => i - j) : group;
    for (const i of indices) labels[i] = label;
    return fitLine(resolved, indices);
  });
  return setSkippedCount({ lines, labels: expandToInputRows(labels, resolved, -1) }, resolved);
}

function fitLine(points: Columns, indices: readonly number[]): FoundLine {
  const fit = fitWithSigma(points, indices);
  const axis = getAxis(fit);
  const getPoint = (t: number): Point => [
    validateLength(axis.x + t * axis.ux),
    validateLength(axis.y + t * axis.uy),
  ];
  const [start, end] = computeExtent(points, indices, axis);
  return Object.assign(fit, { ends: [getPoint(start), getPoint(end)] as const });
}
