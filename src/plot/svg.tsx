// From an outcome to an SVG file, for the command and the workbench.
import { renderToString } from "preact-render-to-string";
import type { Outcome } from "../job/outcome.ts";
import { computeLayout, PRINT_WIDTH } from "./layout.ts";
import type { FigureOptions } from "./options.ts";
import { LIGHT } from "./palette.ts";
import { Plot } from "./plot.tsx";
import { GENERATOR, listProvenance, type Provenance } from "./provenance.ts";
import { createChart } from "./views.ts";

export function renderSvg(
  outcome: Outcome,
  options: FigureOptions = {},
  provenance: Provenance = {},
): string {
  const figure = computeLayout(createChart(outcome, options), PRINT_WIDTH);
  const settings = listProvenance(outcome, provenance).map(([label, text]) => `${label}: ${text}`);
  const svg = renderToString(<Plot figure={figure} palette={LIGHT} metadata={[GENERATOR, ...settings]} />);
  // The renderer escapes for HTML, which unlike XML allows "]]>" in text.
  return `${svg.replaceAll("]]>", "]]&gt;")}\n`;
}
