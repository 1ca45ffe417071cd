// The cost of `analyze` under each of its options, and of the functions that build on it.
import { ok } from "node:assert/strict";
import { createRandom } from "../src/core/random.ts";
import { analyze, compareGroups, sampleLine } from "../src/index.ts";
import { addPoints, createAccumulator, createAccumulatorInput } from "../src/inference/accumulator.ts";
import { analyzeInput } from "../src/inference/analyze.ts";
import { resolveSettings } from "../src/inference/input.ts";
import { MODELS, SCENARIOS, simulatePoints } from "./support/coverage.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

const SIZES = [20, 100, 1000, 100_000];
const TRUE_SLOPE = 1.2;
const BATCH_SIZE = 4096;

const analyzeWith = (options) => (points) => analyze(points, options).slopeCI;
const compareWith = (method) => (points) =>
  compareGroups(points, { by: points.labels, method }).commonSlopeCI;

function analyzeInBatches({ x, y }) {
  const accumulator = createAccumulator();
  for (let start = 0; start < x.length; start += BATCH_SIZE) {
    addPoints(accumulator, {
      x: x.subarray(start, start + BATCH_SIZE),
      y: y.subarray(start, start + BATCH_SIZE),
    });
  }
  const settings = resolveSettings({ method: "total" });
  return analyzeInput(createAccumulatorInput(accumulator, settings), settings).report.slopeCI;
}

function sampleMedianBand(points) {
  const report = analyze(points, { method: "passing-bablok" });
  ok(sampleLine(report).every(({ y, low, high }) => low < y && y < high));
  return report.slopeCI;
}

/** Each returns an interval of the slope. */
const JOBS = {
  "vertical, classical": analyzeWith({ method: "vertical", intervals: "classical" }),
  "vertical, auto": analyzeWith({ method: "vertical" }),
  "vertical, sandwich": analyzeWith({ method: "vertical", intervals: "sandwich" }),
  "vertical, 1/x² and 3 unknowns": analyzeWith({ method: "vertical", weights: "1/x^2", atY: [10, 20, 30] }),
  "vertical, outliers excluded": analyzeWith({ method: "vertical", outliers: "exclude" }),
  "total, auto": analyzeWith({ method: "total" }),
  "total, auto, streamed": analyzeInBatches,
  Deming: analyzeWith({ method: "deming" }),
  "Deming, proportional": analyzeWith({ method: "deming", errors: "proportional" }),
  York: analyzeWith({ method: "york", sx: 0.5, sy: 0.5 }),
  "Theil–Sen, against a slope": analyzeWith({ method: "theil-sen", nullSlope: TRUE_SLOPE }),
  "Passing–Bablok, with its band": sampleMedianBand,
  "two groups, vertical": compareWith("vertical"),
  "two groups, reduced major axis": compareWith("reduced-major-axis"),
};

const datasets = SIZES.map((n) => {
  const { points } = simulatePoints(
    MODELS["Deming, proportional"],
    SCENARIOS["own model"],
    n,
    createRandom(n),
  );
  return { ...points, labels: Array.from({ length: n }, (_, i) => i % 2) };
});

printTable(
  "Milliseconds a call, on points with a constant CV",
  Object.entries(JOBS).map(([job, runJob]) => {
    const cells = datasets.map((points) => {
      const [low, high] = runJob(points);
      ok(low < 1.05 * TRUE_SLOPE && high > 0.95 * TRUE_SLOPE && high - low < 0.5, job);
      const { run } = measureContenders({ run: () => runJob(points) }, { rounds: 5, roundMs: 10 });
      return [`n = ${points.x.length.toLocaleString("en-US")}`, run];
    });
    return { job, ...Object.fromEntries(cells) };
  }),
);
