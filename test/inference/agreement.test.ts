import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { analyze, fitDeming } from "../../src/index.ts";
import { computeSum, generateNoisyLine } from "../support/points.ts";
import { expectClose } from "../support/reference.ts";
import { generateAssay } from "./support.ts";

const PASSING_BABLOK = { method: "passing-bablok" };

test("agreement gives the mean difference, its limits, and whether the line could be y = x", () => {
  const points = generateNoisyLine();
  const differences = points.y.map((y, i) => y - points.x[i]);
  const mean = computeSum(differences) / 30;
  const halfWidth = 1.959963984540054 * Math.sqrt(computeSum(differences.map((d) => (d - mean) ** 2)) / 29);
  const { agreement } = analyze(points, { method: "deming" });
  expectClose(
    [agreement.meanDifference, ...agreement.limits],
    [mean, mean - halfWidth, mean + halfWidth],
    1e-12,
  );
  expect(agreement).toMatchObject({ slopeContainsOne: false, interceptContainsZero: false });
  const identity = analyze(generateNoisyLine({ slope: 1, intercept: 0 }), { method: "deming" });
  expect(identity.agreement).toMatchObject({ slopeContainsOne: true, interceptContainsZero: true });
});

test("Passing–Bablok's verdicts and tests are those of integer arithmetic in every unit", () => {
  const random = createRandom(1);
  let boundaryCount = 0;
  for (let run = 0; run < 150; run++) {
    const x = Array.from({ length: 40 }, () => 60 + random.below(60));
    const y = x.map((value) => Math.round(1.04 * value - 3 + 2 * random.normal()));
    const [exact, ...scaled] = [1, 0.01, 0.884, 1e-7].map((unit) => {
      const points = { x: x.map((value) => value * unit), y: y.map((value) => value * unit) };
      const { agreement, slopeCI, slopePValue, linearity } = analyze(points, {
        ...PASSING_BABLOK,
        nullSlope: 1,
      });
      const { slopeContainsOne, interceptContainsZero } = agreement;
      return {
        slopeContainsOne,
        interceptContainsZero,
        isOnBoundary: slopeCI[0] === 1,
        slopePValue,
        linearity,
      };
    });
    for (const result of scaled) expect(result).toEqual(exact);
    expect(exact.slopePValue >= 0.05).toBe(exact.slopeContainsOne);
    if (exact.isOnBoundary) boundaryCount++;
  }
  expect(boundaryCount).toBeGreaterThan(20);
});

test("percent differences are absent, with a note, where x + y is not positive", () => {
  const { agreement, noteCodes } = analyze(generateNoisyLine({ from: -10 }), { method: "deming" });
  expect([agreement.percent, noteCodes]).toEqual([undefined, ["no-percent-agreement"]]);
});

test("the cusum test detects a curve, in any order of the rows", () => {
  const { x, y } = generateNoisyLine({ n: 80 });
  const curved = y.map((value, i) => value + 0.15 * x[i] ** 2);
  const report = analyze({ x, y: curved }, PASSING_BABLOK);
  expect(report.linearity.pValue).toBeLessThan(0.001);
  expect(report.noteCodes).toContain("nonlinearity");
  expect(analyze({ x: x.toReversed(), y: curved.toReversed() }, PASSING_BABLOK).linearity).toEqual(
    report.linearity,
  );
});

test("the cusum test keeps its size on coarsely rounded data", () => {
  const rejections = Array.from({ length: 300 }, (_, seed) => {
    const { x, y } = generateNoisyLine({ n: 100, seed, slope: 1, to: 60, sx: 1, sy: 1 });
    return analyze({ x: x.map(Math.round), y: y.map(Math.round) }, PASSING_BABLOK).linearity.pValue < 0.05;
  });
  // The 1983 rule rejects about 70.
  expect(computeSum(rejections)).toBeLessThan(27);
});

test.each(["constant", "proportional"])(
  "duplicates give the variance ratio and the fit of the means: %s",
  (errors) => {
    const first = generateAssay(40);
    const random = createRandom(2);
    const [xReplicate, yReplicate] = [first.x, first.y].map((values) =>
      values.map((v) => v * (1 + 0.05 * random.normal())),
    );
    const report = analyze(first, { method: "deming", errors, xReplicate, yReplicate });
    const { varianceRatio } = fitDeming(first, { errors, xReplicate, yReplicate });
    const means = {
      x: first.x.map((x, i) => (x + xReplicate[i]) / 2),
      y: first.y.map((y, i) => (y + yReplicate[i]) / 2),
    };
    expect(report).toEqual({ ...analyze(means, { method: "deming", errors, varianceRatio }), varianceRatio });
  },
);
