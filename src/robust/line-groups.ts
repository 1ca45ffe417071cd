// The points of each line in the input's units, where `threshold`, `maxGap` and `count` are enforced.

import { FitError } from "../core/error.ts";
import { findPositiveIndices, gatherValues } from "../core/gather.ts";
import type { Columns } from "../core/points.ts";
import {
  BLOB_ASPECT_RATIO,
  LINE_ASPECT_RATIO,
  MIN_GROUP_SIZE,
  SINGLE_LINE,
  TIE_TOLERANCE,
} from "./constants.ts";
import { computeComplement, createIndices, gatherPoints } from "./indices.ts";
import { countLevels } from "./quantization.ts";
import { fitWithSigma, getAxis } from "./result.ts";
import { type Axis, computeExtent, projectOnNormal, projectOnTangent } from "./segments/geometry.ts";
import { groupPoints } from "./segments/groups.ts";
import { compareBySize } from "./segments/join.ts";
import { selectInliers } from "./select-inliers.ts";

export interface LineGroupOptions {
  readonly threshold?: number;
  readonly maxGap?: number;
  readonly count?: number;
  readonly seed?: number;
}

/** In descending order of size. */
export function findLineGroups(points: Columns, options: LineGroupOptions): number[][] {
  const { threshold, seed, maxGap, count = 0 } = options;
  const constrainGroups = (groups: number[][]): number[][] =>
    groups.flatMap((indices) => constrainGroup(points, indices, options));
  let found = groupPoints(points, { threshold, seed, minCount: maxGap === undefined ? count : 0 });
  if (count === 0 && (threshold === undefined || found.length === 0))
    found = preferSingleLine(points, found, options);
  let groups = constrainGroups(found);
  if (maxGap !== undefined && groups.length < count) {
    groups = constrainGroups(
      groupPoints(points, { threshold, seed, minCount: found.length + count - groups.length }),
    );
  }
  while (groups.length < count) {
    const added = constrainGroups([
      findRobustGroup(points, computeComplement(Int32Array.from(groups.flat()), points.x.length), options),
    ]);
    const extended = added.length > 0 ? groups.concat(added) : bisectLargest(points, groups, options);
    if (extended.length <= groups.length) break;
    groups = extended;
  }
  return groups.sort(compareBySize).slice(0, options.count);
}

function bisectLargest(points: Columns, groups: readonly number[][], options: LineGroupOptions): number[][] {
  const [largest = [], ...others] = groups.toSorted(compareBySize);
  const axis = largest.length >= 2 * MIN_GROUP_SIZE ? fitGroup(points, largest)?.axis : undefined;
  if (!axis) return [];
  const [ordered] = splitAtGaps(points, largest, axis, Infinity);
  const middle = ordered.length >> 1;
  return others.concat(
    [ordered.slice(0, middle), ordered.slice(middle)].flatMap((half) =>
      constrainGroup(points, half, options),
    ),
  );
}

/** The points may be one line that is too short to be significant, or whose replicates form vertical stacks. */
function preferSingleLine(points: Columns, groups: number[][], options: LineGroupOptions): number[][] {
  const isStack = (indices: number[]): boolean => countLevels(gatherValues(points.x, indices), 3) < 3;
  const hasStacks = groups.length > 0 && groups.every(isStack);
  const isDetail = (indices: number[]): boolean => {
    const { length, sigma } = measureGroup(points, indices);
    return length <= LINE_ASPECT_RATIO * sigma || isStack(indices);
  };
  if (!groups.every(isDetail)) return groups;
  const allIndices = createIndices(points.x.length);
  // Among more points, the search finds a line that has outliers.
  const single =
    allIndices.length <= SINGLE_LINE.maxPointCount
      ? findRobustGroup(points, allIndices, options)
      : [...allIndices];
  if (2 * single.length <= points.x.length) return groups;
  const { length, sigma } = measureGroup(points, single);
  const isDominant = groups.every(
    (indices) => measureGroup(points, indices).length < SINGLE_LINE.detailFraction * length,
  );
  return isDominant && length > (hasStacks ? BLOB_ASPECT_RATIO : LINE_ASPECT_RATIO) * sigma
    ? [single]
    : groups;
}

function measureGroup(points: Columns, indices: readonly number[]): { length: number; sigma: number } {
  const line = fitGroup(points, indices);
  if (!line) return { length: 0, sigma: 0 };
  const [start, end] = computeExtent(points, indices, line.axis);
  return { length: (end - start) * (1 + 2 / Math.max(2, indices.length - 1)), sigma: line.sigma };
}

/** The inliers of `fitRobust` among `candidates`; none if they determine no line. */
function findRobustGroup(
  points: Columns,
  candidates: Int32Array,
  { threshold, seed }: LineGroupOptions,
): number[] {
  if (candidates.length < Math.min(MIN_GROUP_SIZE, points.x.length)) return [];
  const mask = tryFit(() =>
    selectInliers(gatherPoints(points, candidates), { method: "robust", threshold, seed }),
  );
  return mask ? Array.from(findPositiveIndices(mask), (k) => candidates[k]) : [];
}

function fitGroup(points: Columns, indices: readonly number[]): { axis: Axis; sigma: number } | undefined {
  const fit = indices.length < 2 ? undefined : tryFit(() => fitWithSigma(points, indices));
  return fit && { axis: getAxis(fit), sigma: fit.sigma };
}

/** `undefined` if the points determine no line, or none within the threshold. */
function tryFit<Result>(compute: () => Result): Result | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof FitError && (error.code === "no-direction" || error.option === "threshold"))
      return undefined;
    throw error;
  }
}

/** Trims and splits a group until each part is within `threshold` of its own fit, and has no gap over `maxGap`. */
function constrainGroup(points: Columns, indices: number[], options: LineGroupOptions): number[][] {
  const { x, y } = points;
  const { threshold = Infinity, maxGap } = options;
  const axis = fitGroup(points, indices)?.axis;
  if (!axis) return [];
  const near = indices.filter((i) => !(Math.abs(projectOnNormal(axis, x[i], y[i])) > threshold));
  const parts = maxGap === undefined ? [near] : splitAtGaps(points, near, axis, maxGap);
  if (parts[0].length === indices.length) return [indices];
  return parts
    .filter((part) => part.length >= MIN_GROUP_SIZE)
    .flatMap((part) => constrainGroup(points, part, options));
}

function splitAtGaps({ x, y }: Columns, indices: readonly number[], axis: Axis, maxGap: number): number[][] {
  const ordered = indices
    .map((index) => ({ index, position: projectOnTangent(axis, x[index], y[index]) }))
    .sort((first, second) => first.position - second.position);
  const parts: number[][] = [[]];
  ordered.forEach(({ index, position }, k) => {
    // A gap of exactly `maxGap` must not split the line through rounding.
    if (k > 0 && position - ordered[k - 1].position > maxGap * (1 + TIE_TOLERANCE)) parts.push([]);
    parts[parts.length - 1].push(index);
  });
  return parts;
}
