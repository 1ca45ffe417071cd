// Each point's squared residual under the lines that the plot shows.
import type { JSX } from "preact";
import type { Fit } from "../../../index.ts";
import { formatQuantity } from "../format.ts";
import { computeResiduals, METHODS, type Method } from "../state/analysis.ts";
import { challengeMethod, getUserLine, isAnswerHidden } from "../state/challenge.ts";
import { analysis, settings } from "../state/store.ts";
import { BarChart, type Series } from "./bar-chart.tsx";

/** In squared frame units. */
const MIN_TOP = 0.1;

export function ResidualBars(): JSX.Element {
  const { points, frame } = analysis.value;
  const unit = Math.min(...frame.axisUnits);
  const createSeries = (name: string, colorClass: string, fit: Fit | undefined, method: Method): Series => ({
    name,
    colorClass,
    values: Array.from(computeResiduals(fit, points, method), (residual) => residual ** 2),
    formatValue: (square) =>
      `${formatQuantity(Math.sqrt(square), unit, 3)}² = ${formatQuantity(square, unit ** 2, 3)}`,
  });
  const series = isAnswerHidden.value
    ? [createSeries("your line", "third", getUserLine(analysis.value).fit, challengeMethod.value)]
    : METHODS.filter((method) => settings[method].value).map((method) =>
        createSeries(method, method, analysis.value[method].fit, method),
      );
  return <BarChart title="Squared residuals" itemName="Point" series={series} minTop={MIN_TOP * unit ** 2} />;
}
