// The panel of residuals below a fit.

import { computeResidual, computeSignedDistance } from "../core/anchor.ts";
import type { Fit } from "../core/line.ts";
import { computeStandardizedResiduals, getStatedErrors } from "../fit/york/york.ts";
import { isNearlyVertical } from "../format/equation.ts";
import { METHODS } from "../inference/methods.ts";
import type { Report } from "../inference/report.ts";
import type { Outcome } from "../job/outcome.ts";
import type { JobPoints } from "../job/points.ts";
import { type Chart, createHorizontalLine, type LegendEntry } from "./chart.ts";
import { isInBox } from "./clip.ts";
import { selectPoints } from "./point-sets.ts";
import { computeExtent, padRange } from "./range.ts";
import type { Series } from "./series.ts";
import { GUIDE, OUTLIER, ZERO_LINE } from "./styles.ts";

type ResidualKind = "vertical" | "perpendicular" | "standardized";

const TITLES = { vertical: "Residual", perpendicular: "Distance", standardized: "Residual (σ)" };
/** About 95% of standardized residuals are smaller than this. */
const SIGMA_GUIDE = 2;

/** Adds each point's residual from the line of the first method that gave one. */
export function addResidualPanel(chart: Chart, outcome: Outcome, series: readonly Series[]): Chart {
  const method = series.find(({ reports }) => reports.length > 0)?.reports[0].method;
  const fits = series.flatMap((own) => {
    const fit = own.found ?? own.reports.find((report) => report.method === method);
    return fit ? { own, fit } : [];
  });
  const isSteep = fits.some(({ fit }) => fit.slope === Infinity || isNearlyVertical(fit));
  const kind = chooseKind(method, isSteep);
  const { box } = chart.main;
  const pointSets = fits.flatMap(({ own, fit }) => {
    const residualSets = own.splitPoints(computeResiduals(fit, own.points, kind));
    if (!residualSets.some(({ style }) => style === OUTLIER)) return residualSets;
    // An outlier beyond the main panel's axes is omitted here too.
    return own
      .splitPoints()
      .map(({ x, y }, k) => selectPoints(residualSets[k], (i) => isInBox(box, x[i], y[i])));
  });

  const guides = kind === "standardized" ? [-SIGMA_GUIDE, SIGMA_GUIDE] : [];
  const limit = Math.max(...computeExtent([guides, ...pointSets.map(({ y }) => y)]).map(Math.abs));
  const isLog = kind !== "standardized" && outcome.job.log?.includes("y");
  const notes: LegendEntry[] = [];
  if (method && series.some(({ reports }) => reports.length > 1)) {
    notes.push({ name: `Residuals: ${METHODS[method].title}` });
  }
  return {
    ...chart,
    residuals: {
      y: { title: isLog ? `${TITLES[kind]} (log₁₀)` : TITLES[kind] },
      box: { x: box.x, y: padRange(padRange([-limit, limit])) },
      pointSets,
      lines: [createHorizontalLine(0, ZERO_LINE), ...guides.map((y) => createHorizontalLine(y, GUIDE))],
    },
    legend: [...chart.legend, ...notes],
  };
}

function chooseKind(method: Report["method"] | undefined, isSteep: boolean): ResidualKind {
  if (method === "york") return "standardized";
  return method === undefined || isSteep ? "perpendicular" : "vertical";
}

function computeResiduals(fit: Fit, points: JobPoints, kind: ResidualKind): Float64Array {
  if (kind === "standardized") return computeStandardizedResiduals(fit, points, getStatedErrors(points));
  const { x, y } = points;
  const residuals = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    residuals[i] =
      kind === "vertical" ? computeResidual(fit, x[i], y[i]) : computeSignedDistance(fit, x[i], y[i]);
  }
  return residuals;
}
