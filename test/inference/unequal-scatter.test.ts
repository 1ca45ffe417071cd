import { expect, test } from "vitest";
import { analyze, fitReducedMajorAxis, fitTotal, Moments } from "../../src/index.ts";
import { computeSum, generateNoisyLine } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { generateAssay, getWidth } from "./support.ts";

const STANDARDS = {
  x: [1, 2, 3, 5, 8, 12, 20, 31, 50, 80],
  y: [2.1, 3.9, 6.2, 10.3, 15.2, 25.1, 38.4, 65.9, 95.0, 171.3],
};
const SANDWICH = { method: "vertical", intervals: "sandwich" };

// The expected values are those of the matrix formula for HC4, in NumPy.
test.each([
  [{}, [0.32657844107511874, 3.5728974645519878, -1.1466502150237492]],
  [{ weights: "1/x" }, [0.09190973889604122, 0.33551400996333247, -0.026360627576426446]],
  [{ through: [0, 0] }, [0.2835898841044189, 0, 0]],
])("the sandwich errors with %o are HC4's", (options, expected) => {
  const { slopeSE, interceptSE, covariance } = analyze(STANDARDS, { ...SANDWICH, ...options });
  expectClose([slopeSE, interceptSE, covariance], expected, 1e-11);
});

test.each([
  ["total", fitTotal],
  ["reduced-major-axis", fitReducedMajorAxis],
])("the %s sandwich uses the derivative of the slope by each point's weight", (method, fit) => {
  const n = 600;
  const points = generateNoisyLine({ n, sx: 1.5, sy: 1.5 });
  const getSlope = (index, weight) => fit(points, { weights: Array(n).fill(1).with(index, weight) }).slope;
  const influences = points.x.map((_, i) => (getSlope(i, 1.01) - getSlope(i, 0.99)) / 0.02);
  const uncorrected = Math.sqrt(computeSum(influences.map((influence) => influence ** 2)));
  const ratio = analyze(points, { method, intervals: "sandwich" }).slopeSE / uncorrected;
  expect(ratio).toBeGreaterThan(1);
  expect(ratio).toBeLessThan(1.01);
});

test("auto widens every interval under a constant CV, and names the rule", () => {
  const [auto, classical, sandwich] = ["auto", "classical", "sandwich"].map((intervals) =>
    analyze(generateAssay(100), { method: "vertical", intervals, at: [2, 20, 200], nullSlope: 1.2 }),
  );
  expect([auto.intervalMethod, classical.intervalMethod]).toEqual(["sandwich", "classical"]);
  expect(auto.noteCodes).toEqual(["unequal-scatter"]);
  expect([auto.slopeCI, auto.slopePValue]).toEqual([sandwich.slopeCI, sandwich.slopePValue]);
  for (const [i, { yCI }] of auto.predictions.entries()) {
    expectClose(
      getWidth(yCI),
      Math.max(...[classical, sandwich].map((other) => getWidth(other.predictions[i].yCI))),
      1e-12,
    );
  }
  expect(getWidth(auto.predictions[2].yPI)).toBeGreaterThan(2 * getWidth(classical.predictions[2].yPI));
});

test("auto gives exactly the classical report under constant scatter", () => {
  const points = generateNoisyLine();
  expect(analyze(points)).toEqual(analyze(points, { intervals: "classical" }));
});

test("one distant standard does not make auto's interval contain 0", () => {
  const points = { x: [1, 2, 3, 4, 5, 6, 8, 10, 50], y: [1.02, 1.95, 3.1, 3.9, 5.2, 5.8, 8.3, 9.6, 53] };
  expect(analyze(points, SANDWICH).slopeCI[0]).toBeLessThan(0);
  const { slopeCI, intervalMethod } = analyze(points, { method: "vertical" });
  expect(intervalMethod).toBe("sandwich");
  expect(slopeCI[0]).toBeGreaterThan(0);
});

test("a point of leverage 1 leaves no sandwich interval, and auto stays classical", () => {
  const points = { x: [8, 8, 8, 8, 19], y: [6, 5, 7, 6.5, 12] };
  const report = analyze(points, SANDWICH);
  expect([report.slopeCI, report.noteCodes]).toEqual([undefined, ["no-intervals"]]);
  expect(analyze(points, { method: "vertical" }).intervalMethod).toBe("classical");
});

test("Moments give classical intervals, with a note unless those were requested", () => {
  const moments = new Moments().addAll(STANDARDS);
  expect(analyze(moments)).toMatchObject({ intervalMethod: "classical", noteCodes: ["moments-only"] });
  expect(analyze(moments, { intervals: "classical" }).notes).toEqual([]);
  expectFailure(() => analyze(moments, SANDWICH), "invalid-input", /intervals cannot be "sandwich"/);
  expectFailure(() => analyze(moments, { outliers: "exclude" }), "invalid-input", /Moments/);
  expectFailure(() => analyze(moments, { method: "vertical", weights: "1/x" }), "invalid-input", /Moments/);
});
