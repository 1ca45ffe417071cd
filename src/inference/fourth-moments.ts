// The table Σw²·uⁱ·eʲ for i + j ≤ 4, where u is a centred x and e a residual, and its changes of coordinates.
import { type CenteredMoments, computeVerticalSlope, convertMoments } from "../moments/centered-moments.ts";
import { POWER_STRIDE } from "./power-sums.ts";

export type FourthMoments = number[];

function createFourthMoments(getSum: (uPower: number, ePower: number) => number): FourthMoments {
  const table: FourthMoments = [];
  for (let j = 0; j < POWER_STRIDE; j++) {
    for (let i = 0; i < POWER_STRIDE; i++) table.push(i + j < POWER_STRIDE ? getSum(i, j) : 0);
  }
  return table;
}

export function getPowerSum(table: ArrayLike<number>, uPower: number, ePower: number): number {
  return table[uPower + POWER_STRIDE * ePower];
}

/**
 * Converts a table from the centroid, vertical slope and units of `from` to the centre and units of `to`,
 * with the residuals from `slope`.
 */
export function convertFourthMoments(
  table: FourthMoments,
  from: CenteredMoments,
  to: CenteredMoments,
  slope: number,
): FourthMoments {
  const { unitX, unitY, unitWeight } = to;
  const converted = scaleFourthMoments(
    table,
    from.unitX / unitX,
    from.unitY / unitY,
    from.unitWeight / unitWeight,
  );
  const hasSameUnits = from.unitX === unitX && from.unitY === unitY && from.unitWeight === unitWeight;
  const source = hasSameUnits ? from : convertMoments(from, unitX, unitY, unitWeight);
  const dx = source.x - to.x + (source.xLow - to.xLow);
  const dy = source.y - to.y + (source.yLow - to.yLow);
  shearE(converted, computeVerticalSlope(source) - slope);
  shiftE(converted, dy - slope * dx);
  shiftU(converted, dx);
  return converted;
}

/** A new table for u, e and w multiplied by the three factors. */
function scaleFourthMoments(
  table: FourthMoments,
  uFactor: number,
  eFactor: number,
  weightFactor: number,
): FourthMoments {
  if (uFactor === 1 && eFactor === 1 && weightFactor === 1) return table.slice();
  // A column of zeros may have any unit, so its factor may overflow.
  return createFourthMoments(
    (i, j) =>
      getPowerSum(table, i, j) && getPowerSum(table, i, j) * uFactor ** i * eFactor ** j * weightFactor ** 2,
  );
}

/** u ← u + amount, in place. */
export function shiftU(table: FourthMoments, amount: number): void {
  for (let j = 0; j < POWER_STRIDE; j++) expandBinomial(table, POWER_STRIDE * j, 1, 4 - j, amount);
}

/** e ← e + amount, in place. */
function shiftE(table: FourthMoments, amount: number): void {
  for (let i = 0; i < POWER_STRIDE; i++) expandBinomial(table, i, POWER_STRIDE, 4 - i, amount);
}

/** u ← u + amount·e, in place. */
export function shearU(table: FourthMoments, amount: number): void {
  for (let degree = 1; degree < POWER_STRIDE; degree++) {
    expandBinomial(table, POWER_STRIDE * degree, 1 - POWER_STRIDE, degree, amount);
  }
}

/** e ← e + amount·u, in place. */
function shearE(table: FourthMoments, amount: number): void {
  for (let degree = 1; degree < POWER_STRIDE; degree++) {
    expandBinomial(table, degree, POWER_STRIDE - 1, degree, amount);
  }
}

/** Turns the sums of zᵐ, at `start` + m·`stride` for m ≤ `degree`, into the sums of (z + amount)ᵐ. */
function expandBinomial(
  table: FourthMoments,
  start: number,
  stride: number,
  degree: number,
  amount: number,
): void {
  for (let pass = 1; pass <= degree; pass++) {
    for (let power = degree; power >= pass; power--) {
      table[start + power * stride] += amount * table[start + (power - 1) * stride];
    }
  }
}
