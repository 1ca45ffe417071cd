// The confidence band and the prediction band of a line.
import type { Point } from "../core/points.ts";
import type { BandKind } from "../inference/line-estimate.ts";
import type { Report } from "../inference/report.ts";
import { sampleLine } from "../inference/sample-line.ts";
import type { Band } from "./chart.ts";
import type { Range } from "./range.ts";

/** Empty where the data or the method support no such band. */
export function sampleBand(report: Report, domain: Range, band: BandKind): Band["edges"] {
  const edges: [Point[], Point[]] = [[], []];
  for (const { x, low = NaN, high = NaN } of sampleLine(report, { domain, band })) {
    if (!Number.isFinite(high - low)) continue;
    edges[0].push([x, low]);
    edges[1].push([x, high]);
  }
  return edges;
}
