// The points of an outcome with their lines.

import { createAnchor } from "../core/line.ts";
import type { Method } from "../core/options/descriptor.ts";
import { getMethods } from "../job/job.ts";
import type { Outcome } from "../job/outcome.ts";
import { isMethodComparison } from "../job/questions.ts";
import { computeBounds } from "./bounds.ts";
import type { Chart, ChartLine } from "./chart.ts";
import type { Box } from "./clip.ts";
import { createErrorSets, listErrorEnds } from "./error-sets.ts";
import { createFitNotes, createLineEntries } from "./fit-legend.ts";
import { createBands, createFitLines } from "./fit-lines.ts";
import { areAxesComparable, createColumnAxis } from "./job-axes.ts";
import { createExcludedSet } from "./point-sets.ts";
import { computeExtent, getSpan } from "./range.ts";
import type { Series } from "./series.ts";
import { GUIDE } from "./styles.ts";
import { createUnknowns } from "./unknowns.ts";

/** These methods are mostly used to compare two measurements of one quantity. */
const COMPARISON_METHODS: readonly Method[] = ["deming", "passing-bablok"];
/** Spans with a greater ratio than this are not two lengths in one unit. */
const MAX_SPAN_RATIO = 20;

export function createFitChart(outcome: Outcome, series: readonly Series[]): Chart {
  const { errors, legend: errorEntries } = createErrorSets(series);
  const bounds = computeBounds([...series.flatMap((own) => own.splitPoints()), createExcludedSet(outcome)], {
    x: listErrorEnds(errors, "x"),
    y: listErrorEnds(errors, "y"),
  });
  const { unknowns, box: dataBox, legend: unknownEntries } = createUnknowns(series, outcome, bounds.box);
  const shared = computeExtent([dataBox.x, dataBox.y]);
  const isSquare = needsSharedRange(outcome, dataBox);
  const box = isSquare ? { x: shared, y: shared } : dataBox;
  const identity: ChartLine = { anchor: createAnchor(shared[0], shared[0]), slope: 1, style: GUIDE };

  const { bands, legend: bandEntries } = createBands(series, outcome, box);
  const lineEntries = createLineEntries(series, outcome, box);
  const lines = [...(isSquare ? [identity] : []), ...createFitLines(series, outcome)];
  return {
    x: createColumnAxis(outcome, "x"),
    main: {
      y: createColumnAxis(outcome, "y"),
      box,
      pointSets: bounds.pointSets,
      lines,
      bands,
      errors,
      unknowns,
    },
    aspect: isSquare ? "square" : isMap(outcome, box) ? "equal-scales" : undefined,
    legend: [
      ...lineEntries,
      ...bounds.legend,
      ...errorEntries,
      ...bandEntries,
      ...(isSquare ? [{ name: "Identity, y = x", line: GUIDE }] : []),
      ...createFitNotes(lineEntries, series, outcome),
      ...unknownEntries,
    ],
  };
}

/** Unless the job says so, each axis's data must fill at least half of a shared range. */
function needsSharedRange(outcome: Outcome, { x, y }: Box): boolean {
  if (!areAxesComparable(outcome)) return false;
  const isOverlapping = 2 * Math.min(getSpan(x), getSpan(y)) >= getSpan(computeExtent([x, y]));
  const hasMethod = getMethods(outcome.job).some((method) => COMPARISON_METHODS.includes(method));
  return isMethodComparison(outcome.job) || (hasMethod && isOverlapping);
}

/** Whether x and y are probably coordinates in a plane, whose angles must look right. */
function isMap(outcome: Outcome, { x, y }: Box): boolean {
  const ratio = getSpan(x) / getSpan(y);
  return (
    outcome.job.kind === "lines" && areAxesComparable(outcome) && Math.max(ratio, 1 / ratio) <= MAX_SPAN_RATIO
  );
}
