// The floor from above, and its photograph with both estimates.
import type { JSX } from "preact";
import type { Matrix } from "../../../../examples/projective.ts";
import type { Point } from "../../../index.ts";
import { formatFixed } from "../format.ts";
import { type Size, useSize } from "../hooks.ts";
import { EditablePlot } from "../plot/editable-plot.tsx";
import { formatPath, getPixel, useViewport } from "../plot/viewport.ts";
import { METHODS } from "../state/analysis.ts";
import { addScaled } from "../state/geometry.ts";
import { GRID_X, GRID_Y } from "../state/matches.ts";
import { matchScene } from "../state/store.ts";
import { expandView, type View } from "../state/view.ts";
import { createHomography, mapPoint, PHOTO_SIZE } from "./camera.ts";
import { FLOOR_EDITOR, matchAnalysis, PHOTO_EDITOR } from "./store.ts";

const FLOOR_VIEW: View = { center: [0, 385], halfSize: [235, 450] };
const PHOTO_CENTER = addScaled([0, 0], PHOTO_SIZE, 0.5);
const PHOTO_VIEW: View = { center: addScaled(PHOTO_CENTER, [0, 10]), halfSize: PHOTO_CENTER };
/** An estimated grid is cut off this many photograph widths away, before it passes through infinity. */
const MAX_EXTENT = 4;

/** The corners of each tile, counterclockwise, and whether it is shaded. */
const TILES = GRID_X.slice(1).flatMap((right, i) =>
  GRID_Y.slice(1).map((top, j) => {
    const [left, bottom] = [GRID_X[i], GRID_Y[j]];
    const corners: Point[] = [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ];
    return { corners, isShaded: (i + j) % 2 === 0 };
  }),
);
const SHADED_TILES = TILES.filter(({ isShaded }) => isShaded).map(({ corners }) => corners);
/** Each edge of a tile, once. */
const GRID_EDGES = GRID_X.flatMap((x, i) =>
  GRID_Y.flatMap((y, j) => {
    const neighbors: Point[] = [
      [GRID_X[i + 1], y],
      [x, GRID_Y[j + 1]],
    ];
    return neighbors.filter((end) => end.every(Number.isFinite)).map((end): Point[] => [[x, y], end]);
  }),
);

export function Views(): JSX.Element {
  const [floorRef, floorSize] = useSize();
  const [photoRef, photoSize] = useSize();
  return (
    <div class="plot views">
      <div class="canvas" ref={floorRef}>
        {floorSize && <Floor size={floorSize} />}
      </div>
      <div class="canvas" ref={photoRef}>
        {photoSize && <Photograph size={photoSize} />}
      </div>
    </div>
  );
}

function createDescriber(names: readonly string[]): (index: number, position: Point) => string {
  return (index, position) =>
    `Match ${index + 1}: ${position.map((value, axis) => `${names[axis]} ${formatFixed(value, 3)}`).join(", ")}`;
}

function Floor({ size }: { size: Size }): JSX.Element {
  const viewport = useViewport(size, FLOOR_VIEW);
  const [originX, originY] = getPixel(viewport, [0, 0]);
  const sightLines = [GRID_X[0], Math.max(...GRID_X)].map((x): Point[] => [
    [0, 0],
    [x, GRID_Y[0]],
  ]);
  return (
    <EditablePlot
      label="Floor"
      viewport={viewport}
      editor={FLOOR_EDITOR}
      describePoint={createDescriber(["x", "y"])}
    >
      <g>
        <Caption>Floor (cm)</Caption>
        <path class="tiles" d={formatPath(viewport, SHADED_TILES)} />
        <path class="axis" d={formatPath(viewport, GRID_EDGES)} />
        <g class="reference">
          <path class="residuals" d={formatPath(viewport, sightLines)} />
          <circle class="handle" cx={originX} cy={originY} r={4} />
          <text class="name" x={originX} y={originY - viewport.pixelsPerUnit * 190} text-anchor="middle">
            camera
          </text>
          <text class="tick" x={originX + 9} y={originY + 5}>
            (0, 0)
          </text>
        </g>
      </g>
    </EditablePlot>
  );
}

function Photograph({ size }: { size: Size }): JSX.Element {
  const analysis = matchAnalysis.value;
  const { sources, targets } = analysis;
  const viewport = useViewport(size, expandView(PHOTO_VIEW, targets));
  const trueHomography = createHomography(matchScene.value.tilt);
  const tiles = SHADED_TILES.map((corners) => corners.map((corner) => mapPoint(trueHomography, corner)));
  return (
    <EditablePlot
      label="Photograph"
      viewport={viewport}
      editor={PHOTO_EDITOR}
      describePoint={createDescriber(["u", "v"])}
    >
      <g>
        <Caption>Photograph (pixels)</Caption>
        <path class="tiles" d={formatPath(viewport, tiles)} />
        {METHODS.map((method) => {
          const homography = analysis[method]?.fit?.homography;
          if (!homography) return null;
          const errors = sources
            .map((source, i) => [targets[i], mapPoint(homography, source)])
            .filter(isDrawable);
          return (
            <g class={method} data-fit={method}>
              <path class="line estimate" d={formatPath(viewport, mapGridEdges(homography))} />
              <path class="line reprojection" d={formatPath(viewport, errors)} />
            </g>
          );
        })}
      </g>
    </EditablePlot>
  );
}

function Caption({ children }: { children: string }): JSX.Element {
  return (
    <text class="tick" x={8} y={14}>
      {children}
    </text>
  );
}

function isDrawable(segment: readonly Point[]): boolean {
  return segment.flat().every((value) => Math.abs(value) < MAX_EXTENT * PHOTO_SIZE[0]);
}

/** Omits the edges that cross the estimate's horizon, whose images are not segments. */
function mapGridEdges(homography: Matrix): Point[][] {
  const [a, b, c] = homography[2];
  const getDepth = ([x, y]: Point): number => a * x + b * y + c;
  return GRID_EDGES.filter(([p, q]) => getDepth(p) * getDepth(q) > 0)
    .map((edge) => edge.map((end) => mapPoint(homography, end)))
    .filter(isDrawable);
}
