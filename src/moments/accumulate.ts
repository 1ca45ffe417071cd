// Points → moments in one pass. A block is summed again only when its own sums show the need.
import { createInvalidValueError } from "../core/error.ts";
import { type Input, openInput, resolveChannel } from "../core/input/open.ts";
import { readCoordinates, readValues, resolveCoordinate, validateValue } from "../core/input/read.ts";
import type { Points, WeightOptions } from "../core/points.ts";
import { computeMaxMagnitude, MAX_UNSCALED, MIN_UNSCALED, selectUnit } from "../core/units.ts";
import { CenteredMoments, computeVerticalSlope, mergeMoments, setFromSums } from "./centered-moments.ts";
import { BLOCK_SIZE, type Block, createBlock, sumBlock } from "./sums.ts";

/** Sums about an origin more than √15 standard deviations from the mean lose over four bits when centred. */
const MAX_ORIGIN_DISTANCE_SQUARED = 15;
/** Each move of the origin gains about 50 bits, so this many cross the whole range of float64. */
const MAX_RECENTERINGS = 40;
/** Below this fraction of Syy, the subtraction leaves fewer than ten correct digits in the residual. */
const MIN_RESIDUAL_FRACTION = 1e-4;

/** Undefined while it is in use, because an accessor may itself fit a line. */
let idleBlock: Block | undefined;
const shearedMoments = /* @__PURE__ */ new CenteredMoments();

/**
 * Allocating the result is a large part of a short fit, so a caller that does not keep it may pass `reusable`,
 * which is overwritten and may be returned.
 */
export function computeMoments<Row>(
  points: Points<Row>,
  options: WeightOptions<Row>,
  reusable = new CenteredMoments(),
): CenteredMoments {
  const block = idleBlock ?? createBlock();
  idleBlock = undefined;
  try {
    return accumulateBlocks(openInput(points, options), options.weights, reusable, block);
  } finally {
    idleBlock = block;
  }
}

function accumulateBlocks(
  input: Input,
  weightsOption: unknown,
  part: CenteredMoments,
  block: Block,
): CenteredMoments {
  const sourceX = resolveCoordinate(input, "x");
  const sourceY = resolveCoordinate(input, "y");
  const weights = weightsOption === undefined ? undefined : resolveChannel(input, "weights", weightsOption);
  const weighted = weights !== undefined;
  const { count } = input;
  const whole = count > BLOCK_SIZE ? new CenteredMoments() : part;
  whole.n = 0;
  whole.skippedCount = input.options.missing === "skip" ? 0 : undefined;
  for (let start = 0; start < count; start += BLOCK_SIZE) {
    const size = Math.min(BLOCK_SIZE, count - start);
    readCoordinates(input, sourceX, sourceY, start, size, block);
    if (weighted) readValues(input, "weights", weights, start, size, block.w);
    part.n = size;
    // Invalid and missing values make the sums invalid, so the common case needs no pass to find them.
    if ((weighted && !areAllPositive(block.w, size)) || !setFromFirstPoint(part, block, weighted)) {
      part.n = compactBlock(whole, block, start, size, weighted);
      if (part.n === 0) continue;
      if (!setFromFirstPoint(part, block, weighted)) setFromRescaledBlock(part, block, weighted);
    }
    refineMoments(part, block, weighted);
    if (whole !== part) mergeMoments(whole, part);
  }
  return whole;
}

function areAllPositive(values: Float64Array, count: number): boolean {
  for (let i = 0; i < count; i++) if (values[i] <= 0) return false;
  return true;
}

/** Validates the block, removes its skipped rows and its points of weight 0, and returns the remaining count. */
function compactBlock(
  counter: Pick<CenteredMoments, "skippedCount">,
  { x, y, w }: Block,
  start: number,
  size: number,
  weighted: boolean,
): number {
  let keptCount = 0;
  for (let i = 0; i < size; i++) {
    const weight = weighted ? w[i] : 1;
    if (!Number.isFinite(x[i] + y[i] + weight)) {
      if (counter.skippedCount !== undefined && [x[i], y[i], weight].includes(NaN)) {
        counter.skippedCount++;
        continue;
      }
      validateValue("x", x[i], start + i);
      validateValue("y", y[i], start + i);
      validateValue("weights", weight, start + i);
    }
    if (weight < 0) throw createInvalidValueError("weights", weight, "at least 0", start + i);
    x[keptCount] = x[i];
    y[keptCount] = y[i];
    w[keptCount] = weight;
    if (weight > 0) keptCount++;
  }
  return keptCount;
}

/**
 * With a point of the data as the origin, equal coordinates give sums of exactly 0.
 * Returns false if a square may have overflowed or underflowed, or if the block holds NaN or infinity.
 */
function setFromFirstPoint(moments: CenteredMoments, block: Block, weighted: boolean): boolean {
  moments.unitX = moments.unitY = moments.unitWeight = 1;
  sumAbout(moments, block, block.x[0], block.y[0], weighted);
  const { weight, x, y, sxx, syy } = moments;
  return (
    isUnscaledSquare(weight * weight) &&
    isUnscaledSquare(x * x + sxx / weight) &&
    isUnscaledSquare(y * y + syy / weight)
  );
}

function setFromRescaledBlock(moments: CenteredMoments, block: Block, weighted: boolean): void {
  moments.unitX = rescaleValues(block.x, moments.n);
  moments.unitY = rescaleValues(block.y, moments.n);
  moments.unitWeight = rescaleValues(block.w, moments.n);
  sumAbout(moments, block, block.x[0], block.y[0], weighted);
}

/** Sums the block again if the first origin, or a close fit, has cost too many digits. */
function refineMoments(moments: CenteredMoments, block: Block, weighted: boolean): void {
  // One move is enough unless a point outweighs the rest so far that the mean must land on it exactly.
  for (let step = 0; step < MAX_RECENTERINGS && isOriginFar(moments); step++) {
    sumAbout(moments, block, moments.x + moments.xLow, moments.y + moments.yLow, weighted);
  }
  if (moments.residual < MIN_RESIDUAL_FRACTION * moments.syy)
    moments.residual = sumResiduals(moments, block, weighted);
}

function sumAbout(
  moments: CenteredMoments,
  block: Block,
  x0: number,
  y0: number,
  weighted: boolean,
  shear = 0,
): void {
  const { sums } = block;
  sumBlock(block, moments.n, x0, y0, shear, weighted);
  setFromSums(moments, x0, y0, weighted ? sums[0] : moments.n, sums);
}

/** With the line subtracted from y first, Syy is the residual and nothing cancels. */
function sumResiduals(moments: CenteredMoments, block: Block, weighted: boolean): number {
  shearedMoments.n = moments.n;
  sumAbout(shearedMoments, block, moments.x, moments.y, weighted, computeVerticalSlope(moments));
  return Math.max(0, shearedMoments.residual);
}

function isUnscaledSquare(square: number): boolean {
  return square > MIN_UNSCALED * MIN_UNSCALED && square < MAX_UNSCALED * MAX_UNSCALED;
}

function rescaleValues(values: Float64Array, size: number): number {
  const unit = selectUnit(computeMaxMagnitude(values, size));
  for (let i = 0; i < size; i++) values[i] /= unit;
  return unit;
}

function isOriginFar({ weight, xLow, yLow, sxx, syy }: CenteredMoments): boolean {
  return (
    weight * xLow * xLow > MAX_ORIGIN_DISTANCE_SQUARED * sxx ||
    weight * yLow * yLow > MAX_ORIGIN_DISTANCE_SQUARED * syy
  );
}
