// Planes as text, JSON and residual CSV.
import { formatCoordinate, formatNumber, formatToPosition } from "../format/numbers.ts";
import { formatCount } from "../format/text.ts";
import type { PlaneFit, PlaneOutcome } from "../job/plane.ts";
import { computeResidualsND } from "../space/residuals.ts";
import { describeJson, unwrapSingle } from "./json.ts";
import { NO_POINTS_NOTE, NoteList } from "./notes.ts";
import { generateRowCsv } from "./row-csv.ts";
import { formatOutlierCount } from "./tables/fits.ts";
import { type Row, TableBuilder } from "./tables/table.ts";
import { generateText } from "./text.ts";

/** Beyond this slope, about 89.9°, z is not a useful function of x and y. */
const MAX_SLOPE = 500;

export function* generatePlaneText({ x, y, z, byColumns, groups }: PlaneOutcome): Generator<string> {
  const builder = new TableBuilder({ id: "planes", title: "Fitted planes", labelKeys: [] }, byColumns);
  for (const { keys, fit, points } of groups)
    if (!("fails" in fit)) builder.addRows([createPlaneRow(fit, points.weights)], keys);
  const table = builder.build();
  if (table.rows.length === 0) return;
  const criterion =
    "Total least squares: minimises squared perpendicular distances. The plane contains the centroid.";
  yield* generateText(`x: ${x.label}, y: ${y.label}, z: ${z?.label}`, [table], [criterion]);
}

export function collectPlaneNotes({ groups }: PlaneOutcome): string[] {
  if (groups.length === 0) return [NO_POINTS_NOTE];
  const notes = new NoteList();
  for (const { name, fit } of groups) if ("fails" in fit) notes.addNote(`No plane. ${fit.message}`, name);
  return notes.formatNotes();
}

export function formatPlaneJson(outcome: PlaneOutcome, readOptions?: object): string {
  const fits = outcome.groups.map(({ keys, fit }) => ({
    group: unwrapSingle(keys),
    ...fit,
    inliers: "inliers" in fit && fit.inliers ? Array.from(fit.inliers) : undefined,
  }));
  return `${JSON.stringify({ ...describeJson(outcome, readOptions), fits })}\n`;
}

export function generatePlaneCsv(outcome: PlaneOutcome): Generator<string> {
  const hasInliers = outcome.job.outliers === "exclude";
  const groups = outcome.groups.map(({ points, fit }) => {
    if ("fails" in fit) return { points, formatCells: () => (hasInliers ? "," : "") };
    const distances = computeResidualsND(fit, points);
    return {
      points,
      formatCells: (i: number) => `${distances[i]}${fit.inliers ? `,${fit.inliers[i]}` : ""}`,
    };
  });
  return generateRowCsv(outcome, hasInliers ? ["distance", "inlier"] : ["distance"], groups);
}

function createPlaneRow({ n, normal, centroid, error, inliers }: PlaneFit, weights?: Float64Array): Row {
  const weightSum = weights?.reduce((sum, weight, i) => sum + weight * (inliers?.[i] ?? 1), 0) ?? n;
  const rms = Math.sqrt(error / weightSum);
  const slopes = [-normal[0] / normal[2], -normal[1] / normal[2]];
  const isSteep = !(Math.hypot(...slopes) < MAX_SLOPE);
  const formatSlope = (slope: number): string | undefined =>
    isSteep ? undefined : formatNumber(Number(slope.toFixed(12)));
  // The scatter, not the distance from the origin, sets the centroid's digits.
  const span = 100 * rms > 1e-9 * Math.hypot(...centroid) ? 100 * rms : Math.hypot(...centroid) / 100;
  return {
    n: formatCount(n),
    normal: `(${normal.map((component) => formatToPosition(component, -6)).join(", ")})`,
    centroid: `(${centroid.map((coordinate) => formatCoordinate(coordinate, span)).join(", ")})`,
    "dz/dx": formatSlope(slopes[0]),
    "dz/dy": formatSlope(slopes[1]),
    "RMS distance": formatNumber(rms, 2),
    outliers: inliers && formatOutlierCount(inliers),
  };
}
