// What the closed-form fits need to know about a set of points, and how two such sets merge.
import type { Point } from "../core/points.ts";
import { convertUnit, selectUnit } from "../core/units.ts";

/** Moments about the centroid. Lengths and weights are counted in `unitX`, `unitY` and `unitWeight`. */
export class CenteredMoments {
  n = 0;
  /** The number of rows that `missing: "skip"` omitted; undefined without that option. A merge keeps that of `whole`. */
  skippedCount: number | undefined = undefined;
  weight = 0;
  /** The centroid is (x + xLow, y + yLow): one float64 cannot locate it among timestamps. */
  x = 0;
  xLow = 0;
  y = 0;
  yLow = 0;
  sxx = 0;
  sxy = 0;
  syy = 0;
  /** Syy − Sxy²/Sxx, carried by itself because that difference cancels when the line fits well. */
  residual = 0;
  unitX = 1;
  unitY = 1;
  unitWeight = 1;
  /** The rounding errors of sxx, sxy and syy in the last merge, which the next merge compensates. */
  carryXX = 0;
  carryXY = 0;
  carryYY = 0;
}

export function cloneMoments(moments: CenteredMoments): CenteredMoments {
  return Object.assign(new CenteredMoments(), moments);
}

/** Sets `point`, whose scatter must be 0, to the moments of a single point. */
export function setSinglePoint(
  point: CenteredMoments,
  x: number,
  y: number,
  weight: number,
): CenteredMoments {
  point.n = 1;
  point.unitX = selectUnit(Math.abs(x));
  point.unitY = selectUnit(Math.abs(y));
  point.unitWeight = selectUnit(weight);
  point.x = x / point.unitX;
  point.y = y / point.unitY;
  point.weight = weight / point.unitWeight;
  return point;
}

/** Centres sums taken about (x0, y0): Σwu, Σwv, Σwu², Σwuv and Σwv², at the indices 1 to 5. */
export function setFromSums(
  moments: CenteredMoments,
  x0: number,
  y0: number,
  weight: number,
  sums: ArrayLike<number>,
): CenteredMoments {
  moments.weight = weight;
  moments.x = x0;
  moments.y = y0;
  moments.xLow = sums[1] / weight;
  moments.yLow = sums[2] / weight;
  moments.sxx = sums[3] - sums[1] * moments.xLow;
  moments.sxy = sums[4] - sums[1] * moments.yLow;
  moments.syy = sums[5] - sums[2] * moments.yLow;
  moments.residual = moments.syy - moments.sxy * computeVerticalSlope(moments);
  return moments;
}

/** Adds the points of `part` to `whole`. */
export function mergeMoments(whole: CenteredMoments, part: CenteredMoments): void {
  if (part.n === 0) return;
  if (whole.n === 0) whole.unitWeight = part.unitWeight;
  const other = convertToSharedUnits(whole, part);
  const weight = whole.weight + other.weight;
  const dx = other.x - whole.x + (other.xLow - whole.xLow);
  const dy = other.y - whole.y + (other.yLow - whole.yLow);
  // Stepping from the heavier centre keeps the step, and so its rounding, small.
  const heavier = other.weight > whole.weight ? other : whole;
  const fraction = (heavier === whole ? other.weight : -whole.weight) / weight;
  addScatter(whole, other, dx, dy, heavier.weight * Math.abs(fraction));
  const { x, y } = heavier;
  const stepX = heavier.xLow + fraction * dx;
  const stepY = heavier.yLow + fraction * dy;
  whole.x = x + stepX;
  whole.y = y + stepY;
  whole.xLow = stepX - (whole.x - x);
  whole.yLow = stepY - (whole.y - y);
  whole.weight = weight;
  whole.n += other.n;
}

/** The moments about (x, y) in place of the centroid: a merge with a point of infinite weight. */
export function computeMomentsAbout(moments: CenteredMoments, x: number, y: number): CenteredMoments {
  const about = setSinglePoint(new CenteredMoments(), x, y, moments.weight * moments.unitWeight);
  const points = convertToSharedUnits(about, moments);
  addScatter(
    about,
    points,
    points.x - about.x + points.xLow,
    points.y - about.y + points.yLow,
    points.weight,
  );
  about.n = points.n;
  return about;
}

/** Adds the scatter of `part`, and that of the gap (dx, dy) between the centres, to `whole`. */
function addScatter(
  whole: CenteredMoments,
  part: CenteredMoments,
  dx: number,
  dy: number,
  gapWeight: number,
): void {
  const gapXX = gapWeight * dx * dx;
  const incrementXX = part.sxx + gapXX + whole.carryXX;
  const incrementXY = part.sxy + gapWeight * dx * dy + whole.carryXY;
  const incrementYY = part.syy + gapWeight * dy * dy + whole.carryYY;
  const sxx = whole.sxx + incrementXX;
  const sxy = whole.sxy + incrementXY;
  const syy = whole.syy + incrementYY;

  // By Cauchy–Binet the residual grows by squares alone: how far the two slopes and the gap disagree.
  const wholeSlope = computeVerticalSlope(whole);
  const partSlope = computeVerticalSlope(part);
  const disagreement =
    (whole.sxx / sxx) * (part.sxx * (wholeSlope - partSlope) ** 2 + gapWeight * (dy - wholeSlope * dx) ** 2) +
    (part.sxx / sxx) * gapWeight * (dy - partSlope * dx) ** 2;
  whole.residual = sxx > 0 ? whole.residual + part.residual + disagreement : syy;

  whole.carryXX = incrementXX - (sxx - whole.sxx);
  whole.carryXY = incrementXY - (sxy - whole.sxy);
  whole.carryYY = incrementYY - (syy - whole.syy);
  whole.sxx = sxx;
  whole.sxy = sxy;
  whole.syy = syy;
}

export function getCentroid({ x, xLow, y, yLow, unitX, unitY }: CenteredMoments): Point {
  return [(x + xLow) * unitX, (y + yLow) * unitY];
}

export function computeVerticalSlope({ sxx, sxy }: CenteredMoments): number {
  return sxx > 0 ? sxy / sxx : 0;
}

/** Moves `whole` to units that suit both, and returns `part` in them. */
function convertToSharedUnits(whole: CenteredMoments, part: CenteredMoments): CenteredMoments {
  if (whole.unitX === part.unitX && whole.unitY === part.unitY && whole.unitWeight === part.unitWeight) {
    return part;
  }
  // A column of zeros fits any unit, so it is ignored.
  const unitX = Math.max((whole.x || whole.sxx) && whole.unitX, (part.x || part.sxx) && part.unitX) || 1;
  const unitY = Math.max((whole.y || whole.syy) && whole.unitY, (part.y || part.syy) && part.unitY) || 1;
  const unitWeight = Math.max(whole.unitWeight, part.unitWeight);
  Object.assign(whole, convertMoments(whole, unitX, unitY, unitWeight));
  return convertMoments(part, unitX, unitY, unitWeight);
}

export function convertMoments(
  moments: CenteredMoments,
  unitX: number,
  unitY: number,
  unitWeight: number,
): CenteredMoments {
  const convertX = (value: number): number => convertUnit(value, moments.unitX, unitX);
  const convertY = (value: number): number => convertUnit(value, moments.unitY, unitY);
  const convertW = (value: number): number => convertUnit(value, moments.unitWeight, unitWeight);
  return Object.assign(new CenteredMoments(), {
    n: moments.n,
    skippedCount: moments.skippedCount,
    weight: convertW(moments.weight),
    x: convertX(moments.x),
    xLow: convertX(moments.xLow),
    y: convertY(moments.y),
    yLow: convertY(moments.yLow),
    sxx: convertW(convertX(convertX(moments.sxx))),
    sxy: convertW(convertX(convertY(moments.sxy))),
    syy: convertW(convertY(convertY(moments.syy))),
    residual: convertW(convertY(convertY(moments.residual))),
    unitX,
    unitY,
    unitWeight,
  });
}
