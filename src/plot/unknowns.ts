// The unknowns of a calibration: the values of x that were estimated from readings of y.
import { formatLevel, typesetMinus } from "../format/numbers.ts";
import { formatCount } from "../format/text.ts";
import { METHODS } from "../inference/methods.ts";
import { getAxisFormat } from "../job/axis-values.ts";
import type { Outcome } from "../job/outcome.ts";
import type { LegendEntry, Unknown } from "./chart.ts";
import type { Box } from "./clip.ts";
import { computeExtent, getSpan, isNearRange, padRange, type Range } from "./range.ts";
import type { Series } from "./series.ts";
import { UNKNOWN } from "./styles.ts";

/** More unknowns than this get no tag and no entry of their own. The result table lists them. */
const MAX_TAGGED_COUNT = 6;
/** More markers than this would cover the line. */
const MAX_DRAWN_COUNT = 500;
/** An unknown further outside the standards than this many of their spans is not drawn. */
const MAX_DISTANCE = 1;

/** Uses the first method that estimated them. `box` surrounds the standards, and is extended to the unknowns. */
export function createUnknowns(
  series: readonly Series[],
  outcome: Outcome,
  box: Box,
): { unknowns: Unknown[]; box: Box; legend: LegendEntry[] } {
  const reports = series.flatMap((own) => own.reports);
  const first = reports.find(({ inversePredictions }) => inversePredictions?.length);
  if (!first) return { unknowns: [], box, legend: [] };
  const all = reports.flatMap(({ method, inversePredictions = [] }) =>
    method === first.method ? inversePredictions : [],
  );
  const isTagged = series.length === 1 && all.length <= MAX_TAGGED_COUNT;
  const candidates = all.map(({ x, y, xCI }, i) => ({
    x,
    y,
    interval: xCI,
    tag: isTagged ? String.fromCharCode(65 + i) : undefined,
  }));
  const isInView = ({ x, y }: Unknown): boolean =>
    isNearRange(x, box.x, MAX_DISTANCE) && isNearRange(y, box.y, MAX_DISTANCE);
  const unknowns = candidates.filter(isInView).slice(0, MAX_DRAWN_COUNT);

  const names = outcome.job.kind === "fit" ? outcome.job.unknownNames : undefined;
  const level = formatLevel(first.level);
  const hiddenCount = all.length - unknowns.length;
  const hidden = hiddenCount > 0 ? `, ${formatCount(hiddenCount)} not drawn` : "";
  const legend: LegendEntry[] = isTagged
    ? candidates.map((unknown, i) => ({
        name: names?.[i] ? `${unknown.tag}: ${names[i]}` : `Unknown ${unknown.tag}`,
        details: [describeUnknown(unknown, outcome, level) + (isInView(unknown) ? "" : ", beyond the axes")],
        point: UNKNOWN,
      }))
    : [{ name: `Unknowns with ${level} CI (${formatCount(all.length)}${hidden})`, point: UNKNOWN }];
  if (reports.some(({ method }) => method !== first.method)) {
    legend.push({ name: `Unknowns: ${METHODS[first.method].title}` });
  }
  const xValues = unknowns.flatMap(({ x, interval = [] }) => [x, ...interval]);
  const yValues = unknowns.map(({ y }) => y);
  return { unknowns, box: { x: extendRange(box.x, xValues), y: extendRange(box.y, yValues) }, legend };
}

function extendRange(range: Range, values: readonly number[]): Range {
  const extent = computeExtent([range, values.filter((value) => isNearRange(value, range, MAX_DISTANCE))]);
  return getSpan(extent) > getSpan(range) ? padRange(extent) : range;
}

function describeUnknown({ x, y, interval }: Unknown, outcome: Outcome, level: string): string {
  const format = getAxisFormat(outcome, "x");
  const reading = getAxisFormat(outcome, "y").formatPosition(y, Math.abs(y) / 10);
  const limits = interval ? ` (${level} CI ${format.formatInterval(interval)})` : "";
  return typesetMinus(`y = ${reading} gives x = ${format.formatEstimate(x, interval)}${limits}`);
}
