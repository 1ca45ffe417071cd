// From the input to the points of each line: the normalization, and the bounds on σ in it.
import type { Columns } from "../../core/points.ts";
import { createRandom, type Random } from "../../core/random.ts";
import { computeMaxMagnitude } from "../../core/units.ts";
import {
  AREA_SEARCH,
  BAND_SIGMAS,
  CLUMP_ASPECT_RATIO,
  EXACT_LINES,
  FLOAT32_PRECISION,
  LINE_ASPECT_RATIO,
  MIN_GROUP_SIZE,
  ROUNDING_STEPS,
  SEGMENT_SAMPLE_SIZE,
  THRESHOLD_SIGMA,
  UNLIKE_UNITS,
} from "../constants.ts";
import { gatherPoints } from "../indices.ts";
import { type AxisScale, computeAxisScales, equalizeScales, normalizeValues } from "../normalization.ts";
import { sampleWithoutCopies } from "../sample.ts";
import { isAtMaxSigma } from "./component.ts";
import { computeAspectRatio, computeExtent, computeRmsDistance, fitSegment } from "./geometry.ts";
import { createIsotropicFloor, detectGrid, type SigmaFloor } from "./grid.ts";
import { joinCollinear } from "./join.ts";
import { assignPoints, extendMixture } from "./labels.ts";
import { createClutterMixture } from "./mixture.ts";
import { forceSegment, searchSegments } from "./search.ts";

export interface GroupOptions {
  readonly threshold?: number;
  /** Segments are added, whatever their cost, until there are this many. */
  readonly minCount: number;
  readonly seed?: number;
}

/** The indices of the points of each line. */
export function groupPoints(input: Columns, options: GroupOptions): number[][] {
  const sampleIndices = sampleWithoutCopies([input.x, input.y], SEGMENT_SAMPLE_SIZE, options.seed);
  if (sampleIndices.length < 3) return [];
  const scales = computeAxisScales([input.x, input.y], sampleIndices);
  const random = createRandom(options.seed);
  const separate = options.threshold === undefined ? selectSeparateScales(input, scales) : undefined;
  if (separate) {
    const points = normalizePoints(input, separate);
    const groups = groupNormalized({ points, sampleIndices, scales: separate, random }, options);
    // In separate units, a horizontal line is a blob, and clusters on it are vertical.
    if (groups.some((indices) => isClearLine(points, indices) && !isVertical(points, indices))) return groups;
  }
  const equal = equalizeScales(scales);
  return groupNormalized(
    { points: normalizePoints(input, equal), sampleIndices, scales: equal, random },
    options,
  );
}

function normalizePoints({ x, y }: Columns, [scaleX, scaleY]: readonly AxisScale[]): Columns {
  return { x: normalizeValues(x, scaleX), y: normalizeValues(y, scaleY) };
}

/**
 * A scale for each axis, if they seem to have different units. By its spread alone a horizontal line would be a
 * blob, so the axis whose outliers extend further is compressed.
 */
function selectSeparateScales(input: Columns, scales: readonly AxisScale[]): AxisScale[] | undefined {
  const { x, y } = normalizePoints(input, scales);
  const extentRatio = computeMaxMagnitude(x) / computeMaxMagnitude(y);
  const [scaleX, scaleY] = [extentRatio, 1 / extentRatio].map((ratio, axis) => {
    const compression = Math.max(1, Math.min(UNLIKE_UNITS.maxCompression, ratio));
    return { ...scales[axis], spread: Math.min(scales[axis].spread * compression, Number.MAX_VALUE) };
  });
  const [minSpread, maxSpread] = [
    Math.min(scaleX.spread, scaleY.spread),
    Math.max(scaleX.spread, scaleY.spread),
  ];
  return minSpread > 0 && maxSpread > UNLIKE_UNITS.spreadRatio * minSpread ? [scaleX, scaleY] : undefined;
}

function isClearLine(points: Columns, indices: readonly number[]): boolean {
  return computeAspectRatio(fitSegment(points, indices)) > LINE_ASPECT_RATIO;
}

function isVertical(points: Columns, indices: readonly number[]): boolean {
  const { ux, halfLength, sigma } = fitSegment(points, indices);
  return Math.abs(ux) * halfLength <= BAND_SIGMAS * sigma;
}

interface NormalizedInput {
  readonly points: Columns;
  readonly sampleIndices: Int32Array;
  readonly scales: readonly AxisScale[];
  readonly random: Random;
}

function groupNormalized(
  { points, sampleIndices, scales, random }: NormalizedInput,
  { threshold, minCount }: GroupOptions,
): number[][] {
  const sample = gatherPoints(points, sampleIndices);
  const [width, length] = computeBoundingBox(sample);
  // The box about a clean line is no wider than the line, and clutter of that density would take its edges.
  const area = length * Math.max(width, length / 2);

  function search(floor: SigmaFloor, maxSigma: number, maxDistance?: number): number[][] {
    let mixture = searchSegments(
      createClutterMixture({ x: sample.x, y: sample.y, isSortedByX: true, floor }, area),
      { maxSigma, random },
    );
    while (mixture.components.length < minCount) {
      const next = forceSegment(mixture, { maxSigma, random });
      if (!next) break;
      mixture = next;
    }
    const extended = extendMixture(mixture, points);
    const joinable: number[][] = [];
    const bounded: number[][] = [];
    assignPoints(extended, maxDistance).forEach((indices, label) => {
      if (
        indices.length < MIN_GROUP_SIZE ||
        computeAspectRatio(fitSegment(points, indices)) <= CLUMP_ASPECT_RATIO
      )
        return;
      // A σ at the shared limit is not noise, so it gives no tolerance for a join.
      const isBounded = maxSigma === Infinity && isAtMaxSigma(extended.components[label]);
      (isBounded ? bounded : joinable).push(indices);
    });
    return joinCollinear(points, joinable, minCount - bounded.length).concat(bounded);
  }

  if (threshold !== undefined) {
    const distance = Math.max(threshold / scales[0].spread, THRESHOLD_SIGMA.minDistance);
    const minSigma = Math.min(THRESHOLD_SIGMA.minRatio * distance, THRESHOLD_SIGMA.maxFloor);
    return search(createIsotropicFloor(minSigma), THRESHOLD_SIGMA.maxRatio * distance, distance);
  }
  const { step, stepY, floor } = detectGrid(sample, scales);
  if (scales[0].spread !== scales[1].spread) {
    // With different units x is usually exact, so the grid of y sets the resolution.
    return search({ ...floor, anyDirection: Math.max(floor.anyDirection, stepY / 2) }, Infinity);
  }
  const groups = search(floor, Infinity);
  const coversPoints = (lines: number[][]): boolean =>
    lines.flat().length >= EXACT_LINES.minFraction * points.x.length &&
    lines.every((indices) => isClearLine(points, indices));
  const isSparseGrid = step > 0 && (length / step + 1) * (width / step + 1) > 2 * sample.x.length;
  if (!isSparseGrid || points.x.length > EXACT_LINES.maxPointCount || coversPoints(groups)) return groups;
  // A few integers may lie exactly on lines that half a step of noise would hide.
  const exact = search(createIsotropicFloor(FLOAT32_PRECISION), FLOAT32_PRECISION);
  const isPlausible =
    exact.every((indices) => indices.length >= EXACT_LINES.minSize) &&
    !hasAdjacentRows(points, exact, Math.max(step, 2 * floor.vertical, 2 * floor.horizontal));
  return isPlausible && coversPoints(exact) ? exact : groups;
}

/** Whether two of the groups are adjacent rows of the grid. */
function hasAdjacentRows(points: Columns, groups: readonly number[][], step: number): boolean {
  const segments = groups.map((indices) => fitSegment(points, indices));
  return segments.some((first, k) =>
    segments.slice(0, k).some((second) => computeRmsDistance(first, second) < ROUNDING_STEPS * step),
  );
}

/** The sides of the smallest rectangle about the points, the shorter first. */
function computeBoundingBox(points: Columns): [number, number] {
  const { maxDistance, angleCount } = AREA_SEARCH;
  const indices = [...points.x.keys()].filter(
    (i) => Math.abs(points.x[i]) + Math.abs(points.y[i]) < maxDistance,
  );
  const computeSide = (angle: number): number => {
    const [start, end] = computeExtent(points, indices, {
      x: 0,
      y: 0,
      ux: Math.cos(angle),
      uy: Math.sin(angle),
    });
    return end - start;
  };
  let best: [number, number] = [maxDistance, Infinity];
  for (let k = 0; k < angleCount; k++) {
    const angle = (k * Math.PI) / 2 / angleCount;
    const [first, second] = [computeSide(angle), computeSide(angle + Math.PI / 2)];
    if (first * second < best[0] * best[1]) best = [Math.min(first, second), Math.max(first, second)];
  }
  return best;
}
