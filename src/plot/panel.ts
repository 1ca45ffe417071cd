// The inside of one frame, from back to front: bands, errors, points, lines and unknowns.
import type { Point } from "../core/points.ts";
import type { Axis, Band, ChartLine, LineStyle, Panel, Unknown } from "./chart.ts";
import { clipAnchoredLine, isInBox, shiftBox } from "./clip.ts";
import {
  createFrame,
  type Drawing,
  type Frame,
  formatPath,
  type Label,
  mergeDrawings,
  projectPoints,
  type Shape,
} from "./figure.ts";
import { drawErrors, drawMarkers, FULL_RADIUS, formatErrorBar } from "./markers.ts";
import type { ColorToken } from "./palette.ts";
import { countPoints } from "./point-sets.ts";
import { drawPoints, type PointDrawing } from "./points.ts";
import { clamp, type Range } from "./range.ts";
import { BAND_OPACITY, GUIDE, UNKNOWN } from "./styles.ts";
import { SMALL_TEXT } from "./text.ts";

/** Over more points than this, a line needs an outline in the background color to stand out. */
const MAX_POINTS_WITHOUT_HALO = 1000;
const HALO: LineStyle = { color: "paper", width: 3.5 };

export function drawPanel(frame: Frame, xAxis: Axis, panel: Panel): PointDrawing {
  const { pointSets, lines, bands = [], errors = [], unknowns = [] } = panel;
  const points = drawPoints(frame, [xAxis, panel.y], pointSets);
  return {
    ...points,
    ...mergeDrawings([
      { shapes: bands.map((band) => drawBand(frame, band)) },
      { shapes: errors.map((errorSet) => drawErrors(frame, errorSet)) },
      points,
      drawLines(frame, lines, countPoints(pointSets) > MAX_POINTS_WITHOUT_HALO),
      drawUnknowns(frame, unknowns),
    ]),
  };
}

function drawBand(frame: Frame, { edges, fill, stroke }: Band): Shape {
  const [low, high] = edges.map((edge) => insertCrossings(projectUnclamped(frame, edge), frame));
  const { top, height } = frame;
  if (fill) {
    const outline = [...low, ...high.reverse()].map(([x, y]): Point => [x, clamp(y, [top, top + height])]);
    return { d: `${formatPath(outline)}z`, fill, fillOpacity: BAND_OPACITY };
  }
  // An edge is convex or concave, so it may leave the frame and return.
  const runs: Point[][] = [];
  for (const edge of [low, high]) {
    runs.push([]);
    for (const vertex of edge) {
      if (vertex[1] >= top && vertex[1] <= top + height) runs[runs.length - 1].push(vertex);
      else runs.push([]);
    }
  }
  return {
    d: runs
      .filter((run) => run.length > 1)
      .map(formatPath)
      .join(""),
    stroke,
  };
}

/** The frame's own y scale clamps, which would bend an edge that leaves the frame. */
function projectUnclamped({ x, top, height, box }: Frame, points: readonly Point[]): Point[] {
  const [low, high] = box.y;
  return points.map((point) => [
    x(point[0]),
    top + height * ((high / 2 - point[1] / 2) / (high / 2 - low / 2)),
  ]);
}

/** Adds a vertex wherever a polyline crosses the top or the bottom of the frame. */
function insertCrossings(vertices: readonly Point[], { top, height }: Frame): Point[] {
  return vertices.flatMap(([x, y], i): Point[] => {
    const [nextX, nextY] = vertices[i + 1] ?? [x, y];
    const crossings = (nextY > y ? [top, top + height] : [top + height, top])
      .filter((limit) => (limit - y) * (limit - nextY) < 0)
      .map((limit): Point => [x + ((limit - y) / (nextY - y) || 0) * (nextX - x), limit]);
    return [[x, y], ...crossings];
  });
}

function drawLines(frame: Frame, lines: readonly ChartLine[], needsHalo: boolean): Drawing {
  const paths = new Map<LineStyle, Set<string>>();
  const labels: Label[] = [];
  for (const line of lines) {
    const { style, tag, limits = {}, anchor } = line;
    const box = { x: intersectRanges(frame.box.x, limits.x), y: intersectRanges(frame.box.y, limits.y) };
    const offsets = clipAnchoredLine(line, box);
    if (!offsets) continue;
    // Adding the anchor back would round the ends to the precision of the coordinates.
    const ends = projectPoints(createFrame(shiftBox(frame.box, anchor), frame), offsets);
    paths.set(style, (paths.get(style) ?? new Set<string>()).add(formatPath(ends)));
    if (tag) labels.push(createTag(tag, getTagPosition(ends), style.color));
  }
  const shapes = [...paths].map(([stroke, parts]) => ({ d: [...parts].join(""), stroke }));
  const halos = shapes
    .filter(({ stroke }) => needsHalo && stroke.width >= 2)
    .map(({ d }) => ({ d, stroke: HALO }));
  return { shapes: [...halos, ...shapes], labels };
}

function intersectRanges(range: Range, limits: Range = range): Range {
  return [clamp(limits[0], range), clamp(limits[1], range)];
}

/** Beside the segment, and away from its middle, where segments tend to cross. */
function getTagPosition([[x0, y0], [x1, y1]]: readonly Point[]): Point {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  return [
    0.3 * x0 + 0.7 * x1 + SMALL_TEXT * Math.sin(angle),
    0.3 * y0 + 0.7 * y1 - SMALL_TEXT * Math.cos(angle),
  ];
}

function createTag(text: string, [x, y]: Point, color: ColorToken): Label {
  return {
    text,
    x,
    y: y + SMALL_TEXT / 3,
    color,
    size: SMALL_TEXT,
    anchor: "middle",
    isBold: true,
    hasHalo: true,
  };
}

/** A marker with the interval of x. A tagged unknown also has guides to both axes. */
function drawUnknowns(frame: Frame, unknowns: readonly Unknown[]): Drawing {
  const [guides, bars] = [new Set<string>(), new Set<string>()];
  const labels: Label[] = [];
  const centers = unknowns.map(({ x, y, interval, tag }): Point => {
    const [left, top] = [frame.x(x), frame.y(y)];
    if (interval) {
      const [start, end] = interval.map((limit): Point => [frame.x(limit), top]);
      // A cap at the frame's edge would look like the interval's limit.
      const isWhole = interval.every((limit) => isInBox(frame.box, limit, y));
      bars.add(isWhole ? formatErrorBar(start, end) : formatPath([start, end]));
    }
    if (tag) {
      guides.add(
        `${formatPath([
          [frame.left, top],
          [left, top],
        ])}V${frame.top + frame.height}`,
      );
      labels.push(createTag(tag, [left - SMALL_TEXT / 2, top - SMALL_TEXT], UNKNOWN.color));
    }
    return [left, top];
  });
  const shapes = [
    { d: [...guides].join(""), stroke: GUIDE },
    { d: [...bars].join(""), stroke: { color: UNKNOWN.color, width: 1 } },
    drawMarkers(centers, UNKNOWN, 0.8 * FULL_RADIUS),
  ];
  return { shapes: centers.length > 0 ? shapes : [], labels };
}
