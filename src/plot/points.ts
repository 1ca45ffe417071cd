// The points of one panel: markers, larger markers where points coincide, or shading where there are many.
import type { Point } from "../core/points.ts";
import { formatCount } from "../format/text.ts";
import type { Axis, LegendEntry, PointSet, PointStyle } from "./chart.ts";
import { drawDensity } from "./density.ts";
import type { Drawing, Frame, Label, PointPosition } from "./figure.ts";
import { drawMarkers, FULL_RADIUS } from "./markers.ts";
import { countPoints } from "./point-sets.ts";
import { clamp } from "./range.ts";
import { findStacks, type Stack } from "./stacks.ts";
import { EXCLUDED, OTHER, OUTLIER } from "./styles.ts";
import { formatAxisValue } from "./ticks/index.ts";

export interface PointDrawing extends Drawing {
  readonly points: readonly PointPosition[];
  /** Explains the shading and the larger markers, if there are any. */
  readonly legend: readonly LegendEntry[];
}

type Axes = readonly [x: Axis, y: Axis];

/** More markers than this hide one another, and make the file larger than 150 kB. */
const MAX_MARKER_COUNT = 2000;
/** The radius of the fullest stack, as a multiple of a single marker's. */
const MAX_STACK_SCALE = 2.6;
const MAX_COUNT_LABELS = 50;
const COUNT_TEXT = 10;

export function getPointPosition(
  frame: Frame,
  axes: Axes,
  { x, y, rows }: PointSet,
  i: number,
): PointPosition {
  const text = `${formatAxisValue(axes[0], x[i])}, ${formatAxisValue(axes[1], y[i])}`;
  return { left: frame.x(x[i]), top: frame.y(y[i]), row: rows[i], text };
}

export function drawPoints(frame: Frame, axes: Axes, pointSets: readonly PointSet[]): PointDrawing {
  const pointCount = countPoints(pointSets);
  const locateStacks = (stacks: readonly Stack[]): PointPosition[] =>
    stacks.map(({ pointSet, index }) => getPointPosition(frame, axes, pointSet, index));
  const stacks = findStacks(frame, pointSets, MAX_MARKER_COUNT);
  if (stacks) {
    const points =
      pointCount > MAX_MARKER_COUNT
        ? locateStacks(stacks)
        : pointSets.flatMap((set) => Array.from(set.x, (_, i) => getPointPosition(frame, axes, set, i)));
    return { ...drawStacks(frame, stacks, stacks.length), points };
  }
  // Excluded points and outliers keep their markers, so that they can be seen and picked.
  const isMarked = ({ style }: PointSet): boolean => style === EXCLUDED || style === OUTLIER;
  const marked = findStacks(frame, pointSets.filter(isMarked), MAX_MARKER_COUNT);
  const density = drawDensity(frame, marked ? pointSets.filter((set) => !isMarked(set)) : pointSets);
  const remaining = [...density.isolated, ...(marked ?? [])];
  const markers = drawStacks(frame, remaining, pointCount);
  const shading = { name: `Shading: 1 to ${formatCount(density.maxCount)} points in a cell` };
  return {
    shapes: [...density.shapes, ...markers.shapes],
    labels: markers.labels,
    points: locateStacks(remaining),
    legend: [shading, ...markers.legend],
  };
}

function drawStacks(
  frame: Frame,
  stacks: readonly Stack[],
  markerCount: number,
): Omit<PointDrawing, "points"> {
  const multiples = stacks.filter(({ count }) => count > 1);
  const maxCount = multiples.reduce((max, { count }) => Math.max(max, count), 2);
  // The area is proportional to the count, unless that would exceed the largest radius.
  const exponent = Math.min(0.5, Math.log(MAX_STACK_SCALE) / Math.log(maxCount));
  const byStyle = Map.groupBy(stacks, ({ pointSet }) => pointSet.style);
  const getRadius = (style: PointStyle, count: number): number => {
    const peerCount =
      style === EXCLUDED || style === OUTLIER ? (byStyle.get(style)?.length ?? 1) : markerCount;
    // Markers shrink as their number grows, to half their size at one for every 100 square pixels.
    const scale = clamp(((frame.width * frame.height) / peerCount / 1600) ** 0.25, [0.5, 1]);
    return FULL_RADIUS * scale * count ** exponent;
  };
  // The unnamed series are drawn first, behind the others.
  const styles = [...byStyle].sort(([a], [b]) => Number(b === OTHER) - Number(a === OTHER));
  const shapes = styles.flatMap(([style, own]) =>
    [...Map.groupBy(own, ({ count }) => count)].map(([count, equal]) => {
      const centers = equal.map(({ left, top }): Point => [left, top]);
      return drawMarkers(centers, style, getRadius(style, count));
    }),
  );
  if (multiples.length === 0) return { shapes, labels: [], legend: [] };
  if (multiples.length > MAX_COUNT_LABELS) {
    return {
      shapes,
      labels: [],
      legend: [{ name: `Larger markers: up to ${formatCount(maxCount)} coincident points` }],
    };
  }
  const labels = multiples.map(({ left, top, count, pointSet: { style } }): Label => {
    const offset = 0.75 * getRadius(style, count) + 1.5;
    const isAtEdge = left > frame.left + frame.width - 2 * COUNT_TEXT;
    return {
      text: formatCount(count),
      x: isAtEdge ? left - offset : left + offset,
      y: top - offset,
      color: style.color,
      size: COUNT_TEXT,
      anchor: isAtEdge ? "end" : undefined,
      hasHalo: true,
    };
  });
  return { shapes, labels, legend: [{ name: "Numbers count coincident points" }] };
}
