// What can be drawn on the plot. Color comes from the group around a mark.
import type { JSX } from "preact";

import { type Fit, foot, type Point, yAt } from "../../../index.ts";
import { clipLine } from "../../../plot/clip.ts";
import { type Analysis, hasResiduals, METHODS, type Method } from "../state/analysis.ts";
import { toDegrees } from "../state/geometry.ts";
import { highlightedIndex, settings } from "../state/store.ts";
import { formatPath, type Viewport } from "./viewport.ts";

export interface LayerProps {
  readonly viewport: Viewport;
  readonly analysis: Analysis;
}

type Segment = readonly [Point, Point];

/** The pixels between a line's name and each edge, which also keep it clear of the axes' numbers. */
const NAME_INSET = { left: 30, right: 10, top: 18, bottom: 28 };
/** Both fits pass through the centroid, so within this many radians one would hide the other. */
const COINCIDENT_ANGLE = 0.002;

interface LineProps {
  readonly viewport: Viewport;
  readonly fit: Fit;
  readonly name: string;
  /** Lines that nearly coincide keep their names apart by taking different ends and sides. */
  readonly end?: "left" | "right";
  /** For a rising line; a falling one is its mirror image. */
  readonly side?: "above" | "below";
}

/** A line across the plot, with its name along it. */
export function Line(props: LineProps): JSX.Element | null {
  const ends = clipLine(props.fit.line, props.viewport.box);
  if (!ends) return null;
  return (
    <>
      <path class="line" d={formatPath(props.viewport, [ends])} />
      <LineName {...props} />
    </>
  );
}

function LineName({ viewport, fit, name, end = "right", side = "above" }: LineProps): JSX.Element | null {
  const { x, y, box } = viewport;
  const ends = clipLine(fit.line, {
    x: [x.invert(NAME_INSET.left), x.invert(x(box.x[1]) - NAME_INSET.right)],
    y: [y.invert(y(box.y[0]) - NAME_INSET.bottom), y.invert(NAME_INSET.top)],
  });
  if (!ends) return null;
  const anchor = ends.sort((p, q) => p[0] - q[0] || p[1] - q[1])[end === "left" ? 0 : 1];
  return (
    <text
      class="name"
      transform={`translate(${x(anchor[0])} ${y(anchor[1])}) rotate(${-toDegrees(fit.angle)})`}
      y={(side === "above") === fit.angle >= 0 ? -9 : 18}
      text-anchor={end === "left" ? "start" : "end"}
    >
      {name}
    </text>
  );
}

/** From each point to the line, as `method` measures. */
export function getResidualSegments(fit: Fit, points: readonly Point[], method: Method): Segment[] {
  if (!hasResiduals(fit, method)) return [];
  return points.map((point) => [
    point,
    method === "total" ? foot(fit, point) : [point[0], yAt(fit, point[0])],
  ]);
}

export function Residuals({
  viewport,
  segments,
}: {
  viewport: Viewport;
  segments: readonly Segment[];
}): JSX.Element {
  return <path class="residuals" d={formatPath(viewport, segments)} />;
}

/** A square on each segment: its area is what that point adds to E. */
export function Squares({
  viewport,
  segments,
}: {
  viewport: Viewport;
  segments: readonly Segment[];
}): JSX.Element {
  const squares = segments.map(([p, q]): Point[] => {
    const [dx, dy] = [p[1] - q[1], q[0] - p[0]];
    return [p, q, [q[0] + dx, q[1] + dy], [p[0] + dx, p[1] + dy], p];
  });
  return <path class="squares" d={formatPath(viewport, squares)} />;
}

/** One method's line and residuals, if its switch is on. */
function FitLayer(props: LayerProps & { method: Method; hideResiduals?: boolean }): JSX.Element | null {
  const { viewport, analysis, method, hideResiduals } = props;
  const { fit } = analysis[method];
  if (!fit || !settings[method].value) return null;
  const segments = hideResiduals ? [] : getResidualSegments(fit, analysis.points, method);
  return (
    <g class={method} data-fit={method}>
      <Squares viewport={viewport} segments={segments.filter((_, i) => i === highlightedIndex.value)} />
      <Residuals viewport={viewport} segments={segments} />
      <Line viewport={viewport} fit={fit} name={method} end={method === "total" ? "right" : "left"} />
    </g>
  );
}

export function BothFits(props: LayerProps & { hideResiduals?: boolean }): JSX.Element {
  const [vertical, total] = METHODS.map((method) => props.analysis[method].fit?.angle ?? NaN);
  return (
    <g
      class={
        Math.abs(vertical - total) < COINCIDENT_ANGLE && settings.vertical.value ? "coincident" : undefined
      }
    >
      {METHODS.map((method) => (
        <FitLayer {...props} method={method} />
      ))}
    </g>
  );
}

/** The fit that a chapter is about, over a faint line for the other. */
export function PrimaryFit(props: LayerProps & { method: Method; hideResiduals?: boolean }): JSX.Element {
  return (
    <>
      <g class="faint">
        <FitLayer {...props} method={props.method === "total" ? "vertical" : "total"} hideResiduals />
      </g>
      <FitLayer {...props} />
    </>
  );
}

export function Centroid({ viewport, analysis }: LayerProps): JSX.Element | null {
  const { centroid } = analysis.moments;
  if (!centroid) return null;
  return (
    <path class="centroid" d={`M${viewport.x(centroid[0])},${viewport.y(centroid[1]) - 6}l6 6-6 6-6-6z`} />
  );
}
