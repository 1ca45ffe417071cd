// Proposals: about the line through each of many pairs of points, the box whose count is most significant.
import type { Columns } from "../../core/points.ts";
import type { Random } from "../../core/random.ts";
import { BLOB_ASPECT_RATIO, BOX_SCORE, PARTNER_CANDIDATE_COUNTS } from "../constants.ts";
import { countRequiredSamples } from "../ransac.ts";
import type { Axis } from "./geometry.ts";
import {
  LENGTH_COUNT,
  loadHistogram,
  MIN_LENGTH_EXPONENT,
  MIN_WIDTH_EXPONENT,
  WIDTH_COUNT,
} from "./histogram.ts";

export interface Box extends Axis {
  readonly halfLength: number;
  readonly halfWidth: number;
  readonly count: number;
  /** The log-likelihood ratio of the count against clutter. */
  readonly score: number;
}

export interface ProposalOptions {
  readonly minSigma: number;
  readonly maxSigma: number;
  /** Normalizes the clutter density. */
  readonly area: number;
  readonly pairCount: number;
}

/** The flanks of a box extend two widths of the histogram further, so they have three times its area. */
const FLANK_WIDTHS = 2;
const FLANK_AREA = 3;

/** In descending order of score. */
export function proposeBoxes(points: Columns, options: ProposalOptions, random: Random): Box[] {
  const { x, y } = points;
  const pointCount = x.length;
  if (pointCount < 3) return [];
  const { countPoints, cells } = loadHistogram(points);
  const findBox = createBoxFinder(cells, pointCount, options);
  const boxes: Box[] = [];
  for (let draw = 0, pairCount = options.pairCount; draw < pairCount; draw++) {
    const i = random.below(pointCount);
    const j = drawPartner(
      points,
      i,
      PARTNER_CANDIDATE_COUNTS[draw % PARTNER_CANDIDATE_COUNTS.length],
      random,
    );
    const [dx, dy] = [x[j] - x[i], y[j] - y[i]];
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length === 0) continue;
    const axis = { x: x[i] + dx / 2, y: y[i] + dy / 2, ux: dx / length, uy: dy / length };
    countPoints(pointCount, axis.x, axis.y, axis.ux, axis.uy);
    const box = findBox(axis);
    if (!box) continue;
    boxes.push(box);
    // A wide box may be the crowded middle of many lines, so it does not end the search.
    if (box.score > BOX_SCORE.certain && box.halfLength > BLOB_ASPECT_RATIO * box.halfWidth) {
      pairCount = Math.min(pairCount, countRequiredSamples(box.count / pointCount, 2));
    }
  }
  return boxes.sort((first, second) => second.score - first.score);
}

/** The nearest to point `i` of `candidateCount` points, at a constant stride from a random start. */
function drawPartner({ x, y }: Columns, i: number, candidateCount: number, random: Random): number {
  const stride = Math.max(2, Math.ceil(x.length / candidateCount));
  let nearest = i;
  let minDistance = Infinity;
  for (let j = random.below(stride); j < x.length; j += stride) {
    const distance = (x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2;
    if (j !== i && distance < minDistance) {
      nearest = j;
      minDistance = distance;
    }
  }
  return nearest;
}

/** The part of a box on one side of the pair's midpoint. */
interface HalfBox {
  score: number;
  count: number;
  length: number;
}

function createBoxFinder(
  cells: Int32Array,
  pointCount: number,
  { area, minSigma, maxSigma }: ProposalOptions,
): (axis: Axis) => Box | undefined {
  const density = pointCount / area;
  const minScore = BOX_SCORE.chancePerLogCount * Math.log(pointCount);
  // The count is most significant within about 2σ, which a bin may exceed by half.
  const maxHalfWidth = Math.min(3 * maxSigma, 2 ** (MIN_WIDTH_EXPONENT + WIDTH_COUNT - FLANK_WIDTHS - 1));
  const ahead: HalfBox = { score: 0, count: 0, length: 0 };
  const behind: HalfBox = { ...ahead };

  function selectLength(half: HalfBox, row: number, halfWidth: number): void {
    half.score = half.count = half.length = 0;
    const end = (row + 1) * LENGTH_COUNT;
    let length = 2 ** MIN_LENGTH_EXPONENT;
    for (let cell = end - LENGTH_COUNT, previous = 1; previous < cells[end - 1]; cell++, length *= 2) {
      const count = cells[cell];
      if (count <= previous) continue;
      previous = count;
      // One point of the pair is in each half by construction.
      const observed = count - 1;
      const flankCount = cells[cell + 2 * FLANK_WIDTHS * LENGTH_COUNT] - count;
      const expected = Math.max(2 * density * halfWidth * length, flankCount / FLANK_AREA);
      // This upper bound on the score avoids most of the logarithms.
      if (observed <= expected || (observed - expected) ** 2 <= 2 * expected * half.score) continue;
      const score = observed * Math.log(observed / expected) - observed + expected;
      if (score <= half.score) continue;
      half.score = score;
      half.count = count;
      half.length = length;
    }
  }

  return ({ x, y, ux, uy }) => {
    let best: Box | undefined;
    for (
      let width = 0, halfWidth = 2 ** MIN_WIDTH_EXPONENT;
      width === 0 || halfWidth <= maxHalfWidth;
      width++, halfWidth *= 2
    ) {
      if (halfWidth < minSigma) continue;
      selectLength(ahead, 2 * width, halfWidth);
      selectLength(behind, 2 * width + 1, halfWidth);
      const score = ahead.score + behind.score;
      const halfLength = (ahead.length + behind.length) / 2;
      if (score <= (best?.score ?? minScore) || halfLength < 2 * halfWidth) continue;
      const shift = ahead.length - halfLength;
      best = {
        x: x + ux * shift,
        y: y + uy * shift,
        ux,
        uy,
        halfLength,
        halfWidth,
        count: ahead.count + behind.count,
        score,
      };
    }
    return best;
  };
}
