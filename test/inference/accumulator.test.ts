import { describe, expect, test } from "vitest";
import { analyze, compareGroups } from "../../src/index.ts";
import {
  addPoints,
  createAccumulator,
  createAccumulatorInput,
  createJackknife,
} from "../../src/inference/accumulator.ts";
import { analyzeInput } from "../../src/inference/analyze.ts";
import { compareAnalyses } from "../../src/inference/comparison.ts";
import { resolveSettings } from "../../src/inference/input.ts";
import { summarizePoints } from "../../src/inference/point-summary.ts";
import { createScalarPowerBlock, createSimdPowerBlock } from "../../src/inference/power-sums.ts";
import { computeMoments } from "../../src/moments/accumulate.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { expectDeeplyClose, generateAssay } from "./support.ts";

const sliceRows = ({ x, y, weights }, start, end) => ({
  x: x.subarray(start, end),
  y: y.subarray(start, end),
  weights: weights?.subarray(start, end),
});

function accumulatePoints(points, batchSize, options) {
  const accumulator = createAccumulator(options);
  for (let start = 0; start < points.x.length; start += batchSize)
    addPoints(accumulator, sliceRows(points, start, start + batchSize));
  return accumulator;
}

function runAccumulatorAnalysis(accumulator, options, jackknife) {
  const settings = resolveSettings(options);
  return analyzeInput(createAccumulatorInput(accumulator, settings, jackknife), settings);
}

const analyzeAccumulator = (...parameters) => runAccumulatorAnalysis(...parameters).report;

/** The low-order parts of an anchor are rounding errors, which depend on the order of the sums. */
const omitAnchor = ({ anchor, ...report }) => report;

describe.each([
  { method: "vertical", at: 50, atY: 60 },
  { method: "vertical", weights: "1/x", at: 50 },
  { method: "vertical", through: [0, 0] },
  { method: "total", nullSlope: 1.2 },
  { method: "reduced-major-axis", nullSlope: 1.2 },
])("%o", (options) => {
  test.each([
    [30, 1],
    [256, 7],
    [257, 7],
    [9000, 100],
    [9000, 5000],
  ])("%i points in batches of %i give the report of analyze", (n, batchSize) => {
    const points = generateAssay(n);
    const expected = analyze(points, options);
    expect(expected.intervalMethod).toBe("sandwich");
    const actual = analyzeAccumulator(accumulatePoints(points, batchSize, options), options);
    expectDeeplyClose(omitAnchor(actual), omitAnchor(expected), 1e-8, 1e-11);
  });
});

test.each([
  [
    "sorted rows far from the origin",
    ({ x, y }) => ({ x: x.toSorted().map((v) => v + 1e9), y: y.toSorted() }),
  ],
  ["values near 1e-200", ({ x, y }) => ({ x: x.map((v) => v * 1e-200), y: y.map((v) => v * 1e-200) })],
  ["weights, some 0", (points) => ({ ...points, weights: points.x.map((_, i) => 1e30 * (i % 3)) })],
])("%s give the intervals of analyze", (_, transform) => {
  const points = transform(generateAssay(2000));
  const expected = analyze(points, { method: "vertical", weights: points.weights });
  const actual = analyzeAccumulator(accumulatePoints(points, 90), { method: "vertical" });
  expect(actual.intervalMethod).toBe("sandwich");
  expectClose(
    [actual.n, actual.slopeSE, actual.interceptSE],
    [expected.n, expected.slopeSE, expected.interceptSE],
    1e-8,
  );
});

test("Deming's errors are the jackknife's with a second pass, and near them without one", () => {
  const points = generateAssay(20_000);
  const options = { method: "deming", varianceRatio: 2 };
  const accumulator = accumulatePoints(points, 3000);
  const expected = analyze(points, options);
  const jackknife = createJackknife(accumulator, options)
    .addAll(sliceRows(points, 0, 10))
    .addAll(sliceRows(points, 10));
  expectClose(analyzeAccumulator(accumulator, options, jackknife).slopeSE, expected.slopeSE, 1e-9);
  const onePass = analyzeAccumulator(accumulator, options);
  expect(onePass.intervalMethod).toBe("sandwich");
  // They differ by about the largest leverage, which is several percent in lognormal data.
  expectClose([onePass.slopeSE, onePass.interceptSE], [expected.slopeSE, expected.interceptSE], 0.1);
  expect(createJackknife(accumulatePoints(generateAssay(50), 9), options)).toBeUndefined();
});

test("accumulators give the comparison of compareGroups", () => {
  const points = generateAssay(900);
  const by = Array.from(points.x, (_, i) => Number(i >= 100));
  const groups = [sliceRows(points, 0, 100), sliceRows(points, 100)].map((rows, i) => ({
    name: `${i}`,
    analyze: () => runAccumulatorAnalysis(accumulatePoints(rows, 64), {}),
  }));
  const { groups: _, ...expected } = compareGroups(points, { by });
  expectDeeplyClose(compareAnalyses(groups, {}), expected, 1e-7);
});

test("memory is bounded, and an empty accumulator has too few points", () => {
  expect(accumulatePoints(generateAssay(20_000), 50).buffer.length).toBeLessThanOrEqual(2 * 256);
  expectFailure(() => analyzeAccumulator(createAccumulator(), {}), "too-few-points");
});

test.each([1, 2, 33, 4094, 4095, 9001])("the SIMD kernel and the scalar loops agree on %i points", (n) => {
  const points = { ...generateAssay(n), weights: Float64Array.from({ length: n }, (_, i) => 1 + (i % 4)) };
  const moments = computeMoments(points, { weights: points.weights });
  const [simd, scalar] = [createSimdPowerBlock(), createScalarPowerBlock()].map((block) => {
    expect(block).toBeDefined();
    return summarizePoints(points, moments, block);
  });
  expectDeeplyClose(simd, scalar, 1e-9, 1e-9);
});
