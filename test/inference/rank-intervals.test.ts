import { describe, expect, test } from "vitest";
import { resolvePoints } from "../../src/core/input/resolve.ts";
import { computeMedianLine } from "../../src/fit/slopes/median-line.ts";
import { rankTheilSen } from "../../src/fit/slopes/theil-sen.ts";
import { analyze, fitTheilSen } from "../../src/index.ts";
import { computeConcordances, rankResiduals } from "../../src/inference/ranked-residuals.ts";
import { generateShapedPoints, listBruteForceClassic } from "../support/pair-slopes.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectFailure } from "../support/reference.ts";
import { containsValue } from "./support.ts";

const THEIL_SEN = { method: "theil-sen" };
const CLASSIC = { method: "passing-bablok" };
const EQUIVARIANT = { method: "passing-bablok", variant: "equivariant" };

describe.each([THEIL_SEN, CLASSIC, EQUIVARIANT])("%o", (options) => {
  test("with x of both signs, the intercept's interval covers 95%", () => {
    const sx = options === THEIL_SEN ? 0 : 3;
    const coveredCount = Array.from({ length: 1000 }, (_, seed) =>
      analyze(generateNoisyLine({ seed, slope: 1, from: -40, to: 60, sx, sy: 3 }), options),
    ).filter(({ interceptCI }) => containsValue(interceptCI, 2)).length;
    // 3.5 binomial standard errors.
    expect(Math.abs(coveredCount - 950)).toBeLessThan(24);
  });

  test("the band does not depend on the order of rows or on the other levels", () => {
    const { x, y } = generateShapedPoints("noisy line", 25);
    const [first] = analyze({ x, y }, { ...options, at: [10, 90] }).predictions;
    const reversed = { x: x.toReversed(), y: y.toReversed() };
    expect(analyze(reversed, { ...options, at: 10 }).predictions).toEqual([first]);

    expectFailure(() => analyze({ x, y }, { ...options, seed: 0.5 }), "invalid-input", /seed/);
  });

  test.each(["falling line", "decimal line", "five levels", "timestamps"])(
    "limits enclose the estimates: %s",
    (shape) => {
      const report = analyze(generateShapedPoints(shape, 300), options);
      expect(containsValue(report.slopeCI, report.slope)).toBe(true);
      expect(containsValue(report.interceptCI, report.intercept)).toBe(true);
    },
  );

  test("four points get a note in place of intervals", () => {
    const report = analyze({ x: [1, 2, 3, 4], y: [1, 3, 4, 7] }, { ...options, at: 2 });
    expect([report.slopeCI, report.interceptCI, report.predictions[0].yCI]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(report.notes.join()).toMatch(/too few/);
  });
});

test("the classic limits of a large set are the slopes of the 1983 ranks", () => {
  const n = 900;
  const points = generateShapedPoints("noisy line", n);
  const slopes = listBruteForceClassic(points).filter((slope) => slope > -1);
  const count = listBruteForceClassic(points).length;
  const rank = Math.round((count - 1.959963984540054 * Math.sqrt((n * (n - 1) * (2 * n + 5)) / 18)) / 2);
  expect(analyze(points, CLASSIC).slopeCI).toEqual([slopes[rank - 1], slopes[count - rank]]);
});

test("the classic limits of the intercept are negated when every x is negative", () => {
  const { x, y } = generateShapedPoints("sorted rows", 40);
  const [low, high] = analyze({ x, y }, CLASSIC).interceptCI;
  expect(analyze({ x: x.map((v) => -v), y: y.map((v) => -v) }, CLASSIC).interceptCI).toEqual([-high, -low]);
});

test("a round cloud gets no equivariant interval, which would claim a sign for the slope", () => {
  const report = analyze(generateShapedPoints("round cloud", 60), EQUIVARIANT);
  expect(report.slopeCI).toBeUndefined();
  expect(report.notes.join()).toMatch(/rises or falls/);
});

test("horizontal points get no Theil–Sen interval", () => {
  const points = { x: [1, 2, 3, 4, 5, 6, 7], y: [3, 3, 3, 3, 3, 3, 3] };
  const report = analyze(points, THEIL_SEN);
  expect(report).toMatchObject(fitTheilSen(points));
  expect(report.slopeCI).toBeUndefined();
  expect(report.notes.join()).toMatch(/tied/);
});

test("each point's concordance equals a count over all pairs, with ties", () => {
  const line = computeMedianLine(resolvePoints(generateShapedPoints("five levels", 60), {}), rankTheilSen);
  const residuals = rankResiduals(line, Infinity);
  const { positions, ranks } = residuals;
  const expected = positions.map((position, i) =>
    positions.reduce(
      (sum, other, j) => sum + Math.sign(position - other) * Math.sign(ranks[i] - ranks[j]),
      0,
    ),
  );
  expect(computeConcordances(residuals)).toEqual(expected);
});
