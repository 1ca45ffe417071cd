import { expect, test } from "vitest";

import { analyze, fitDeming, Moments } from "../../src/index.ts";

import { computeSum, generateNoisyLine, removeAt } from "../support/points.ts";
import { expectClose } from "../support/reference.ts";

import { generateAssay } from "./support.ts";

function expectBruteForce({ x, y }, options, tolerance) {
  const points = { x: [...x], y: [...y] };
  const n = points.x.length;
  const refits = points.x.map((_, i) =>
    fitDeming(removeAt(points, i), { ...options, weights: options.weights?.toSpliced(i, 1) }),
  );
  const computeStandardError = (field) => {
    const mean = computeSum(refits.map((fit) => fit[field])) / n;
    return Math.sqrt(((n - 1) / n) * computeSum(refits.map((fit) => (fit[field] - mean) ** 2)));
  };
  const { slopeSE, interceptSE } = analyze(points, { method: "deming", ...options });
  expectClose(
    [slopeSE, interceptSE],
    [computeStandardError("slope"), computeStandardError("intercept")],
    tolerance,
  );
}

const points = generateNoisyLine();
const withFarPoint = { x: points.x.with(3, 1e9), y: points.y.with(3, 2e9) };

test("the standard errors are those of n refits", () => {
  expectBruteForce(points, { varianceRatio: 2 }, 1e-11);
  expectBruteForce(points, { weights: points.x.map((_, i) => (i === 2 ? 1e15 : 1 + (i % 5))) }, 1e-9);
  expectBruteForce(withFarPoint, {}, 1e-7);
});

test("with proportional errors, exactly up to 1,000 points and to four digits beyond", () => {
  expectBruteForce(generateAssay(200, { cv: 0.1 }), { errors: "proportional", varianceRatio: 2 }, 1e-9);
  expectBruteForce(generateAssay(1500, { cv: 0.1 }), { errors: "proportional", varianceRatio: 2 }, 1e-4);
});

test.each([
  ["six points with a CV of 25%", generateAssay(6, { cv: 0.25 }), {}],
  ["weights", generateAssay(30), { weights: Array.from({ length: 30 }, (_, i) => 1e40 * (1 + (i % 3))) }],
  ["a dominant point", { x: [1, 2, 3, 4, 5], y: [1.1, 2.1, 2.9, 4.2, 4.9] }, { weights: [1, 1, 1e6, 1, 1] }],
  ["very different units", generateAssay(30, { slope: 1e6 }), { varianceRatio: 1e12 }],
])("with proportional errors, the refits are exact for %s", (_, data, options) => {
  expectBruteForce(data, { errors: "proportional", ...options }, 1e-8);
});

test("there is no interval from moments alone, or when one point has all the spread in x", () => {
  for (const data of [new Moments().addAll(points), { x: [8, 8, 8, 19], y: [6, 5, 7, 12] }]) {
    const report = analyze(data, { method: "deming" });
    expect(report).not.toHaveProperty("slopeCI");
    expect(report.notes).toEqual([expect.stringMatching(/jackknife/)]);
  }
});
