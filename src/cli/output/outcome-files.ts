// The files that a fit can write. Each format's code loads only if it was requested.
import { basename } from "node:path";
import { formatList } from "../../format/text.ts";
import type { Outcome } from "../../job/outcome.ts";
import { STANDARD_INPUT } from "../files.ts";
import type { CommandOptions } from "../options.ts";
import { type Output, writeOutputs } from "./write.ts";

export async function writeOutcomeFiles(
  outcome: Outcome,
  inputs: readonly string[],
  { reading, output }: CommandOptions,
): Promise<void> {
  const { residuals, plot, report, view, title, xLabel, yLabel } = output;
  const figureOptions = { view, title, xLabel, yLabel };
  // Figures get shared, so they name the files but not their directories.
  const source = formatList(
    inputs.map((path) => (path === STANDARD_INPUT ? "standard input" : basename(path))),
  );
  const provenance = { source, readOptions: reading };
  const outputs: Output[] = [];
  if (plot) {
    const { renderSvg } = await import("../../plot/svg.tsx");
    outputs.push({ path: plot, chunks: [renderSvg(outcome, figureOptions, provenance)] });
  }
  if (report) {
    const { renderReport } = await import("../../output/html/report.tsx");
    outputs.push({ path: report, chunks: [renderReport(outcome, { ...provenance, ...figureOptions })] });
  }
  if (residuals) {
    const { generateResidualCsv } = await import("../../output/residual-csv.ts");
    outputs.push({ path: residuals, chunks: generateResidualCsv(outcome) });
  }
  await writeOutputs(outputs);
}
