// The stated errors of the points, as bars or ellipses.
import type { ErrorSet, ErrorShape, LegendEntry } from "./chart.ts";
import type { Series } from "./series.ts";

/** More error bars than this hide the points. */
const MAX_ERROR_COUNT = 300;
/** The convention for isochrons, and about a 95% interval. */
const SIGMA_MULTIPLE = 2;

export function createErrorSets(series: readonly Series[]): { errors: ErrorSet[]; legend: LegendEntry[] } {
  const stated = series.filter(({ points }) => points.sx || points.sy);
  const count = stated.reduce((sum, { points }) => sum + points.x.length, 0);
  if (count === 0 || count > MAX_ERROR_COUNT) return { errors: [], legend: [] };

  const [hasX, hasY] = (["sx", "sy"] as const).map((name) =>
    stated.some(({ points }) => points[name]?.some((sigma) => sigma > 0)),
  );
  const barShape: ErrorShape = hasX === hasY ? "bars" : hasX ? "x-bars" : "y-bars";
  const isElliptical = barShape === "bars" && stated[0].points.rho !== undefined;
  const errors = stated.map(({ points: { x, y, sx, sy, rho }, style }) => {
    const [dx, dy] = [sx, sy].map((sigma) => x.map((_, i) => SIGMA_MULTIPLE * (sigma?.[i] ?? 0)));
    return { x, y, dx, dy, rho: isElliptical ? rho : undefined, color: style.color };
  });
  const name = `Error ${isElliptical ? "ellipses" : "bars"} (${SIGMA_MULTIPLE}σ)`;
  return { errors, legend: [{ name, errors: isElliptical ? "ellipses" : barShape }] };
}

/** The coordinates of both ends of every error bar along `axis`. */
export function listErrorEnds(errors: readonly ErrorSet[], axis: "x" | "y"): number[] {
  return errors.flatMap((errorSet) =>
    Array.from(errorSet[axis], (value, i) => {
      const halfWidth = errorSet[`d${axis}`][i];
      return [value - halfWidth, value + halfWidth];
    }).flat(),
  );
}
