// JSON cannot store a number that has overflowed, so a statistic that contains one is replaced by a note.
import type { Fit, Mutable } from "../core/line.ts";
import { createNote, type Note } from "./notes.ts";
import type { DifferenceStatistics, Report } from "./report.ts";

/** The fields of `fit` stay: a vertical line has an infinite slope. */
export function omitOverflows(report: Mutable<Partial<Report>>, fit: Fit, notes: Note[]): void {
  if (Number.isFinite(computeChecksum(report)) && !report.predictions && !report.inversePredictions) return;
  let name: keyof Report;
  for (name in report) {
    if (name in fit || isDeeplyFinite(report[name])) continue;
    delete report[name];
    notes.push(createNote("overflow", `${name} is omitted: it is too large for a float64.`));
  }
}

/** Sums the numbers from which the others derive. Visiting every field would take a third of a small report's time. */
function computeChecksum(report: Partial<Report>): number {
  const { interceptSE = 0, covariance = 0, slopePValue = 0, residualSD = 0, sigma = 0, mswd = 0 } = report;
  const { slopeCI, interceptCI, estimate, agreement } = report;
  const growth = estimate?.noise?.growth;
  return (
    interceptSE +
    covariance +
    slopePValue +
    residualSD +
    sigma +
    mswd +
    (slopeCI ? slopeCI[1] - slopeCI[0] : 0) +
    (interceptCI ? interceptCI[1] - interceptCI[0] : 0) +
    (estimate ? estimate.waist + estimate.heightSE + estimate.slopeSE : 0) +
    (growth ? growth.base + growth.rate + growth.originOffset : 0) +
    computeOuterWidth(agreement) +
    computeOuterWidth(agreement?.percent)
  );
}

function computeOuterWidth(differences?: DifferenceStatistics): number {
  return differences ? differences.limitsCI[1][1] - differences.limitsCI[0][0] : 0;
}

export function isDeeplyFinite(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return true;
  return (Array.isArray(value) ? value : Object.values(value)).every(isDeeplyFinite);
}
