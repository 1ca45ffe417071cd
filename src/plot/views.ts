// Chooses the chart for a view, and applies the user's titles to it.
import { isFailure, type Outcome } from "../job/outcome.ts";
import { UsageError } from "../job/usage-error.ts";
import type { Chart } from "./chart.ts";
import { createDifferenceChart } from "./difference-chart.ts";
import { createFitChart } from "./fit-chart.ts";
import { areAxesComparable } from "./job-axes.ts";
import { FIGURE_OPTIONS, type FigureOptions, type View } from "./options.ts";
import { addResidualPanel } from "./residual-panel.ts";
import { createSeries } from "./series.ts";

export function getAvailableViews(outcome: Outcome): View[] {
  return FIGURE_OPTIONS.view.choices.filter((view) => explainUnavailableView(outcome, view) === undefined);
}

/** `outcome` must hold its points. A blank axis title stands for the default. */
export function createChart(outcome: Outcome, options: FigureOptions = {}): Chart {
  const { view = "fit", title, xLabel, yLabel } = options;
  const problem = explainUnavailableView(outcome, view);
  if (problem) throw new UsageError(problem, "view");
  const chart = createViewChart(outcome, view);
  const { x, main } = chart;
  return {
    ...chart,
    title: title?.trim() || undefined,
    x: { ...x, title: xLabel?.trim() || x.title },
    main: { ...main, y: { ...main.y, title: yLabel?.trim() || main.y.title } },
  };
}

function createViewChart(outcome: Outcome, view: View): Chart {
  const series = createSeries(outcome);
  if (view === "fit") return createFitChart(outcome, series);
  if (view === "residuals") return addResidualPanel(createFitChart(outcome, series), outcome, series);
  return createDifferenceChart(outcome, series, view === "percent-difference");
}

function explainUnavailableView(outcome: Outcome, view: View): string | undefined {
  if (view === "fit" || view === "residuals") return undefined;
  if (outcome.job.kind !== "fit" || !areAxesComparable(outcome)) {
    return "A difference plot needs one line through two columns that measure the same quantity on the same scale.";
  }
  if (view === "difference") return undefined;
  if (outcome.job.log)
    return 'Under logarithms, the view "difference" shows ratios in place of percent differences.';
  const hasPercent = outcome.groups.some(({ fits }) =>
    fits.some((fit) => !isFailure(fit) && fit.agreement?.percent),
  );
  return hasPercent
    ? undefined
    : "Percent differences need at least two pairs, each with a positive mean of x and y.";
}
