// The region of the plane that the plot shows.
import type { Point } from "../../../index.ts";
import { addScaled, clampValue, computeBounds, subtractPoints } from "./geometry.ts";
import { getFrame, getPositions, type Scene } from "./scene.ts";

/** The plot shows at least this rectangle, and more along one axis to keep both scales equal. */
export interface View {
  readonly center: Point;
  readonly halfSize: Point;
}

/** A preset's row of points fits at any rotation. */
const PRESET_HALF_SIZE = 4.9;
/** The largest fraction of the half-size at which a point is drawn in an automatic view. */
export const MAX_FILL = 0.94;
/** The same for freshly fitted custom data, which must clear the tick labels. */
const FITTED_FILL = 0.8;
/** Limits of the half-size, in frame units. */
const MIN_HALF_SIZE = 1e-4;
const MAX_HALF_SIZE = 1e3;

export function fitView(scene: Scene): View {
  const positions = getPositions(scene);
  const { center, axisUnits } = getFrame(scene);
  const frameView = { center, halfSize: addScaled([0, 0], axisUnits, PRESET_HALF_SIZE) };
  if (scene.dataset !== "custom" || positions.length === 0) return expandView(frameView, positions);
  const bounds = computeBounds(positions);
  if (Math.max(...bounds.halfSize) === 0) return { ...frameView, center: bounds.center };
  return { center: bounds.center, halfSize: addScaled([0, 0], bounds.halfSize, 1 / FITTED_FILL) };
}

/** The smallest view with the same center that contains `view` and `points`. */
export function expandView({ center, halfSize }: View, points: readonly Point[]): View {
  const [halfWidth, halfHeight] = halfSize.map((half, axis) =>
    Math.max(half, ...points.map((point) => Math.abs(point[axis] - center[axis]) / MAX_FILL)),
  );
  return { center, halfSize: [halfWidth, halfHeight] };
}

export function panView({ center, halfSize }: View, offset: Point): View {
  return { center: addScaled(center, offset), halfSize };
}

/** Magnifies by `factor`, within limits set by the frame's `unit`. `anchor` keeps its pixel position. */
export function zoomView(view: View, factor: number, anchor: Point, unit: number): View {
  const size = Math.max(...view.halfSize);
  const minSize = Math.max(MIN_HALF_SIZE * unit, 1e-12 * Math.hypot(...view.center));
  const ratio =
    clampValue(size / factor, Math.min(size, minSize), Math.max(size, MAX_HALF_SIZE * unit)) / size;
  return {
    center: addScaled(anchor, subtractPoints(view.center, anchor), ratio),
    halfSize: addScaled([0, 0], view.halfSize, ratio),
  };
}
