// The line through two points, for a search with a threshold.
import type { Columns, Point } from "../../core/points.ts";
import type { Estimator } from "../estimator.ts";

/** The distance of a point is |a·(x − x₀) + b·(y − y₀)|. */
export interface PairLine {
  readonly x: number;
  readonly y: number;
  readonly a: number;
  readonly b: number;
}

/** Distances are perpendicular, or else along y. `through` takes the role of the second point. */
export function createPairEstimator(
  { x, y }: Columns,
  isPerpendicular: boolean,
  through?: Point,
): Estimator<PairLine> {
  return {
    pointCount: x.length,
    sampleSize: through ? 1 : 2,
    fit(indices) {
      const [x0, y0] = through ?? [x[indices[1]], y[indices[1]]];
      const dx = x[indices[0]] - x0;
      const dy = y[indices[0]] - y0;
      const length = isPerpendicular ? Math.hypot(dx, dy) : dx;
      return length === 0 ? undefined : { x: x0, y: y0, a: -dy / length, b: dx / length };
    },
    computeDistances({ x: x0, y: y0, a, b }, indices, distances) {
      for (let k = 0; k < indices.length; k++) {
        distances[k] = Math.abs(a * (x[indices[k]] - x0) + b * (y[indices[k]] - y0));
      }
    },
  };
}
