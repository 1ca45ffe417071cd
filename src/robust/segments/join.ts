// A segment is uniform along its length, so a line with a gap or a dense stretch is found in parts. This joins them.
import type { Columns } from "../../core/points.ts";
import { BAND_SIGMAS, FLOAT32_PRECISION, JOIN, LINE_ASPECT_RATIO, SIGMA_RATIO } from "../constants.ts";
import { computeRmsDistance, fitSegment, type Segment } from "./geometry.ts";

interface Part {
  readonly indices: number[];
  readonly segment: Segment;
  /** The σ of the largest group that it consists of. */
  readonly groupSigma: number;
}

/** Joins groups that are parts of one line, while more than `minCount` remain. */
export function joinCollinear(points: Columns, groups: readonly number[][], minCount: number): number[][] {
  const parts = groups.toSorted(compareBySize).map((indices): Part => {
    const segment = fitSegment(points, indices);
    return { indices, segment, groupSigma: segment.sigma };
  });
  for (let i = 0; i < parts.length; i++) {
    for (let j = i + 1; j < parts.length && parts.length > minCount; j++) {
      const joined = tryJoin(points, parts[i], parts[j]);
      if (!joined) continue;
      parts[i] = joined;
      parts.splice(j, 1);
      // The longer line may now take parts that it rejected.
      j = i;
    }
  }
  return parts.map(({ indices }) => indices);
}

/** Descending. */
export function compareBySize(first: readonly number[], second: readonly number[]): number {
  return second.length - first.length;
}

function tryJoin(points: Columns, first: Part, second: Part): Part | undefined {
  const [p, q] = [first.segment, second.segment];
  const isNested = isInsideBand(p, q) || isInsideBand(q, p);
  // Most pairs are far from collinear, and need no fit.
  if (!isNested && computeRmsDistance(q, p) > q.halfLength) return undefined;
  const indices = first.indices.concat(second.indices);
  const segment = fitSegment(points, indices);
  const { groupSigma } = first;
  // Each join widens the band, which would then admit further parts.
  if (segment.sigma > JOIN.maxSigmaGrowth * groupSigma + FLOAT32_PRECISION) return undefined;
  const isOnLine = (part: Segment): boolean => {
    // A few points may understate their σ, but a wide neighbor must not inflate that of a thin part.
    const sigma = Math.min(Math.max(p.sigma, q.sigma), SIGMA_RATIO * part.sigma) + FLOAT32_PRECISION;
    return (computeRmsDistance(part, segment) / sigma) ** 2 <= 1 + JOIN.chiSquared / part.weight;
  };
  return isNested || (isOnLine(p) && isOnLine(q)) ? { indices, segment, groupSigma } : undefined;
}

/** Whether `part` is a short or light piece of the band of `line`, or a strip that forms one mode with it. */
function isInsideBand(part: Segment, line: Segment): boolean {
  const isShort = part.halfLength < line.halfLength && 2 * part.halfLength < LINE_ASPECT_RATIO * line.sigma;
  const isLight = part.weight < JOIN.lightFraction * line.weight;
  const isSimilar = part.sigma < SIGMA_RATIO * line.sigma && line.sigma < SIGMA_RATIO * part.sigma;
  const distance = computeRmsDistance(part, line);
  return (
    ((isShort || isLight) && distance < BAND_SIGMAS * line.sigma) ||
    (isSimilar && distance < JOIN.unimodalSigmas * (part.sigma + line.sigma))
  );
}
