// The options of a figure. The command derives flags from them, and the workbench controls.
import type { ParsedOptions, TextOptionTable } from "../core/options/text-option.ts";

export const FIGURE_OPTIONS = {
  view: {
    type: "choice",
    choices: ["fit", "residuals", "difference", "percent-difference"],
    default: "fit",
    label: "View",
    help: "what the figure shows",
  },
  title: { type: "text", label: "Title", argument: "TEXT", help: "the title of the figure and the report" },
  xLabel: { type: "text", label: "x axis title", argument: "TEXT", help: "the title of the x axis" },
  yLabel: { type: "text", label: "y axis title", argument: "TEXT", help: "the title of the y axis" },
} as const satisfies TextOptionTable;

export type FigureOptions = ParsedOptions<typeof FIGURE_OPTIONS>;

export type View = NonNullable<FigureOptions["view"]>;

export const VIEW_LABELS: Readonly<Record<View, string>> = {
  fit: "Fit",
  residuals: "Residuals",
  difference: "Differences",
  "percent-difference": "Percent differences",
};
