import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { computeKolmogorovPValue } from "../../src/inference/distributions.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose } from "../support/reference.ts";
import { generateAssay, METHOD_OPTIONS } from "./support.ts";

const EQUIVARIANT = { method: "passing-bablok", variant: "equivariant" };
const mirrorPoints = ({ x, y }) => ({ x, y: y.map((value) => -value) });

describe.each([...METHOD_OPTIONS, EQUIVARIANT])("%o", (options) => {
  test.each([
    ["constant scatter", generateNoisyLine({ n: 60 })],
    ["a falling line", mirrorPoints(generateNoisyLine({ n: 60 }))],
    ["a constant CV", generateAssay(60)],
  ])("the p-value at each limit of the slope is 0.05, for %s", (_, points) => {
    for (const nullSlope of analyze(points, options).slopeCI) {
      // Ranks are discrete, and Jolicoeur's interval approximates the inverse of Pitman's test.
      expectClose(analyze(points, { ...options, nullSlope }).slopePValue, 0.05, 0.04);
    }
  });

  test("the mirror image of the line, and its perpendicular, are rejected", () => {
    const points = generateNoisyLine();
    const { slope } = analyze(points, options);
    for (const nullSlope of [0, -slope, -1 / slope]) {
      expect(analyze(points, { ...options, nullSlope }).slopePValue).toBeLessThan(1e-8);
    }
  });

  test("a p-value below the float64 range is not 0", () => {
    expect(analyze(generateNoisyLine({ n: 3000 }), options).slopePValue).toBe(Number.MIN_VALUE);
  });
});

test("at a slope of 0, the total and reduced major axis fits test the correlation", () => {
  const points = generateNoisyLine({ slope: 0.05 });
  const { slopePValue } = analyze(points, { method: "vertical" });
  for (const method of ["total", "reduced-major-axis"])
    expectClose(analyze(points, { method }).slopePValue, slopePValue, 1e-12);
});

test.each(["vertical", "total", "deming"])("an exact %s fit has no p-value, and says why", (method) => {
  const report = analyze({ x: [1, 2, 3, 4], y: [3, 5, 7, 9] }, { method, nullSlope: 2 });
  expect([report.slopePValue, report.noteCodes]).toEqual([undefined, ["no-slope-test"]]);
});

test("Mann–Kendall against a decimal slope counts ties as integer arithmetic does", () => {
  const x = Array.from({ length: 30 }, (_, i) => 1990 + i);
  const tenths = x.map((_, i) => i + ((i * 7) % 4));
  const exact = analyze({ x, y: tenths }, { method: "theil-sen", nullSlope: 1 });
  const decimal = analyze({ x, y: tenths.map((y) => y / 10) }, { method: "theil-sen", nullSlope: 0.1 });
  expect(decimal.slopePValue).toBe(exact.slopePValue);
});

test("Kolmogorov's tail matches SciPy", () => {
  const expected = [0.9639452436648751, 0.05002679733444698, 2.532833109818835e-14];
  expectClose([0.5, 1.358, 4].map(computeKolmogorovPValue), expected, 1e-12);
});
