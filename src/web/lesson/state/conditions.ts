// The special cases that the text names in `data-if` and `data-unless` attributes.
import { type Analysis, hasDistinctPoints } from "./analysis.ts";
import { toDegrees } from "./geometry.ts";

/** Within this many degrees of an axis, the bias that chapter 5 describes is too small to see. */
const AXIS_TOLERANCE = 5;

export function getConditions(analysis: Analysis): string[] {
  const { points, total, isCollinear } = analysis;
  if (!hasDistinctPoints(analysis)) return ["too-few"];
  if (!total.fit) return ["round"];
  const inclination = Math.abs(toDegrees(total.fit.angle));
  const hasTwoPoints = points.length === 2;
  const conditions = {
    collinear: isCollinear,
    "two-points": hasTwoPoints,
    upright: !hasTwoPoints && inclination > 90 - AXIS_TOLERANCE,
    level: !hasTwoPoints && inclination < AXIS_TOLERANCE,
  };
  return Object.entries(conditions).flatMap(([name, isMet]) => (isMet ? [name] : []));
}
