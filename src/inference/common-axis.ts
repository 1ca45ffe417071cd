// The likelihood-ratio test for a common major or reduced major axis (Warton and Weber 2002).
import { convertUnit } from "../core/units.ts";

import {
  computeInterceptStatistic,
  computePooledCritical,
  createChiSquareTest,
  type GroupLine,
  type GroupTests,
  poolMoments,
  sumSquaredResiduals,
  sumValues,
} from "./group-tests.ts";
import { computeScatterShape, REDUCED_MAJOR_AXIS_RULE, TOTAL_RULE } from "./slope-rules.ts";

/** The search for the common slope evaluates this many of the groups' slopes, and starts from the best few. */
const CANDIDATE_COUNT = 32;
const START_COUNT = 3;
const MAX_ITERATIONS = 500;
/** In standard errors. */
const TOLERANCE = 1e-10;

/** A group's axis, from which Pitman's correlation r at any other slope follows. */
interface GroupAxis {
  readonly n: number;
  /** The angle of a major axis, or ln|slope| of a reduced one. */
  readonly position: number;
  /** The standard error of `position`, times √(n − 2). */
  readonly scale: number;
}

/** r/√(1 − r²) is `evaluate(distance)`/scale, at a distance from the group's own position. */
interface AxisGeometry {
  toPosition(slope: number): number;
  toSlope(position: number): number;
  evaluate(distance: number): number;
  differentiate(distance: number): number;
}

const ANGLE_GEOMETRY: AxisGeometry = {
  toPosition: Math.atan,
  toSlope: Math.tan,
  evaluate: (distance) => Math.sin(2 * distance) / 2,
  differentiate: (distance) => Math.cos(2 * distance),
};

/** Angles from the y axis, which keep the digits of steep slopes. */
const STEEP_ANGLE_GEOMETRY: AxisGeometry = {
  ...ANGLE_GEOMETRY,
  toPosition: (slope) => Math.atan(1 / slope),
  toSlope: (position) => 1 / Math.tan(position),
};

const LOG_GEOMETRY: AxisGeometry = {
  toPosition: (slope) => Math.log(Math.abs(slope)),
  toSlope: Math.exp,
  evaluate: Math.sinh,
  differentiate: Math.cosh,
};

/** Every group has more than two points, and scatter. Major axes are within 45°, and reduced ones have one sign. */
export function compareAxes(groups: readonly GroupLine[], isReduced: boolean, level: number): GroupTests {
  const angleGeometry = Math.abs(groups[0].slope) > 1 ? STEEP_ANGLE_GEOMETRY : ANGLE_GEOMETRY;
  const [geometry, rule] = isReduced ? [LOG_GEOMETRY, REDUCED_MAJOR_AXIS_RULE] : [angleGeometry, TOTAL_RULE];
  const getSlopePerPosition = (slope: number): number => (isReduced ? Math.abs(slope) : 1 + slope * slope);
  const axes = groups.map(({ slope, moments }) => ({
    n: moments.n,
    position: geometry.toPosition(slope),
    scale: rule.computeSE(slope, computeScatterShape(moments, 1)) / getSlopePerPosition(slope),
  }));
  const position = findCommonPosition(axes, geometry);
  const commonSlope = (isReduced ? Math.sign(groups[0].slope) : 1) * geometry.toSlope(position);
  const slopeStatistic = sumValues(
    axes,
    (axis) => (axis.n - 2.5) * computeDeviance(axis, position, geometry),
  );

  const { pooled, parts } = poolMoments(groups);
  const { unitX, unitY } = pooled;
  const slope = convertUnit(commonSlope, unitX, unitY);
  // Warton's q + 1/q ± 2, written in terms of each group's own axis, where it does not cancel.
  const informations = axes.map(({ n, position: own, scale }) => {
    return (
      ((n - 2) * geometry.differentiate(position - own) ** 2) /
      (scale ** 2 + geometry.evaluate(position - own) ** 2)
    );
  });
  const slopeSE =
    getSlopePerPosition(commonSlope) / Math.sqrt(sumValues(informations, (information) => information));
  const heights = parts.map((part) => {
    const x = part.x - pooled.x + (part.xLow - pooled.xLow);
    const y = part.y - pooled.y + (part.yLow - pooled.yLow);
    const standardError = Math.sqrt(sumSquaredResiduals(part, slope) / part.weight / (part.n - 2));
    return { x, intercept: y - slope * x, standardError };
  });
  const interceptStatistic = computeInterceptStatistic(heights, convertUnit(slopeSE, unitX, unitY));
  const critical = computePooledCritical(
    informations,
    axes.map(({ n }) => n - 2),
    level,
  );
  const limits = rule.computeLimits(commonSlope, critical * slopeSE);
  return {
    commonSlope,
    commonSlopeCI:
      typeof limits === "string" ? undefined : [commonSlope + limits[0], commonSlope + limits[1]],
    slopeTest: createChiSquareTest(slopeStatistic, groups.length - 1),
    interceptTest: createChiSquareTest(interceptStatistic, groups.length - 1),
  };
}

/** −ln(1 − r²) at `position`. */
function computeDeviance(axis: GroupAxis, position: number, geometry: AxisGeometry): number {
  return Math.log1p((geometry.evaluate(position - axis.position) / axis.scale) ** 2);
}

/** Minimises Σ n·deviance, which may have a local minimum near each group. */
function findCommonPosition(axes: readonly GroupAxis[], geometry: AxisGeometry): number {
  const sortByCost = (positions: number[]): number[] =>
    positions
      .map((position) => ({
        position,
        cost: sumValues(axes, (axis) => axis.n * computeDeviance(axis, position, geometry)),
      }))
      .sort((first, second) => first.cost - second.cost)
      .map(({ position }) => position);
  const stride = Math.ceil(axes.length / CANDIDATE_COUNT);
  const candidates = axes.filter((_, i) => i % stride === 0).map(({ position }) => position);
  const starts = sortByCost(candidates).slice(0, START_COUNT);
  return sortByCost(starts.map((start) => refinePosition(start, axes, geometry)))[0];
}

/** Iteratively reweighted means, as for the location of a Cauchy distribution. */
function refinePosition(start: number, axes: readonly GroupAxis[], geometry: AxisGeometry): number {
  let position = start;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    let weightSum = 0;
    let gradient = 0;
    for (const axis of axes) {
      const distance = position - axis.position;
      const value = geometry.evaluate(distance);
      const factor = (axis.n * geometry.differentiate(distance)) / (axis.scale ** 2 + value ** 2);
      weightSum += factor * (distance === 0 ? 1 : value / distance);
      gradient += factor * value;
    }
    position -= gradient / weightSum;
    // 1/√weightSum is about the position's standard error.
    if (!(Math.abs(gradient) > TOLERANCE * Math.sqrt(weightSum))) break;
  }
  return position;
}
