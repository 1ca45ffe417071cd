// The figures of the report.

import type { JSX } from "preact";
import type { Outcome } from "../../job/outcome.ts";
import { isMethodComparison } from "../../job/questions.ts";
import { computeLayout, PRINT_WIDTH } from "../../plot/layout.ts";
import type { FigureOptions, View } from "../../plot/options.ts";
import { LIGHT } from "../../plot/palette.ts";
import { Plot } from "../../plot/plot.tsx";
import { createChart, getAvailableViews } from "../../plot/views.ts";

/** The print layout, scaled to a phone, would have text of 6 pixels. */
const PHONE_WIDTH = 360;
/** Two difference figures with panels of this height fit on one page. */
const HALF_PAGE_PANEL_HEIGHT = 260;
const CAPTIONS: Readonly<Record<View, string>> = {
  fit: "The points and the fitted lines.",
  residuals: "The points and the fitted lines, with the residuals below.",
  difference: "Bland–Altman plot: each pair's y compared with its x, against their mean.",
  "percent-difference": "Bland–Altman plot: each pair's difference as a percentage of its mean.",
};

export function renderFigures(
  outcome: Outcome,
  { view = "fit", xLabel, yLabel }: FigureOptions,
): JSX.Element[] {
  if (!outcome.groups.some(({ points }) => points)) return [];
  const labelledView = view === "fit" ? "residuals" : view;
  const comparisonViews = isMethodComparison(outcome.job)
    ? getAvailableViews(outcome).filter((own) => own !== "fit")
    : [];
  const views = new Set<View>(["residuals", ...comparisonViews, labelledView]);
  return [...views].map((own, i) => {
    // The user's axis titles describe the axes of one view.
    const chart = createChart(outcome, own === labelledView ? { view: own, xLabel, yLabel } : { view: own });
    return (
      <figure>
        <div class="wide">
          <Plot
            figure={computeLayout(
              own === "residuals" ? chart : { ...chart, maxPanelHeight: HALF_PAGE_PANEL_HEIGHT },
              PRINT_WIDTH,
            )}
            palette={LIGHT}
          />
        </div>
        <div class="narrow">
          <Plot figure={computeLayout(chart, PHONE_WIDTH)} palette={LIGHT} />
        </div>
        <figcaption>
          <b>Figure {i + 1}.</b> {CAPTIONS[own]}
        </figcaption>
      </figure>
    );
  });
}
