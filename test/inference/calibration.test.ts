import { expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { generateAssay, getWidth } from "./support.ts";

const STANDARDS = { x: [1, 2, 3, 4, 5, 6], y: [2.1, 3.9, 6.2, 7.8, 10.1, 11.9] };
const calibrate = (options, points = STANDARDS) => analyze(points, { method: "vertical", ...options });

test("replicates are averaged, and narrow the interval", () => {
  const [single, triple] = calibrate({ atY: [7, [6.5, 7, 7.5]] }).inversePredictions;
  expect(triple).toMatchObject({ y: 7, replicateCount: 3, x: single.x });
  expect(triple.xSE).toBeLessThan(0.7 * single.xSE);
  expect(calibrate({ atY: 7 }).inversePredictions).toEqual([single]);
});

test("a falling line gives ordered limits", () => {
  const [rising] = calibrate({ atY: 7 }).inversePredictions;
  const [falling] = calibrate(
    { atY: -7 },
    { ...STANDARDS, y: STANDARDS.y.map((y) => -y) },
  ).inversePredictions;
  expectClose(falling.xCI, rising.xCI, 1e-14);
});

test("an unknown outside the standards gets a note", () => {
  expect(calibrate({ atY: [7, 30, -4] }).notes).toEqual([
    "2 estimates of x are outside the range of the standards.",
  ]);
});

test.each([
  ["a column of weights", { weights: [1, 1, 2, 2, 3, 3], atY: 7 }, STANDARDS, /column of weights/],
  ["1/x at a negative x", { weights: "1/x", atY: -3 }, STANDARDS, /weight 1\/x is not positive/],
  ["a slope that may be 0", { atY: 3 }, { x: STANDARDS.x, y: [3, 1, 4, 1, 5, 3] }, /contains 0/],
  ["a method with errors in x", { method: "deming", atY: 7 }, STANDARDS, /vertical method/],
  [
    "unequal stated errors",
    { method: "york", sy: [1, 1, 1, 2, 2, 2], atY: 7 },
    STANDARDS,
    /differ between points/,
  ],
])("%s gives x without an interval, and the reason", (_, options, points, reason) => {
  const { inversePredictions, notes } = calibrate(options, points);
  expect(Object.keys(inversePredictions[0])).toEqual(["y", "replicateCount", "x"]);
  expect(notes.join()).toMatch(reason);
});

test("unequal scatter suggests weights, which narrow the interval of a small unknown", () => {
  const [unweighted, weighted] = [undefined, "1/x^2"].map((weights) =>
    calibrate({ weights, atY: 5 }, generateAssay(40)),
  );
  expect(unweighted.noteCodes).toContain("weights-suggested");
  expect(weighted.noteCodes).not.toContain("weights-suggested");
  expect(weighted.inversePredictions[0].xSE).toBeLessThan(unweighted.inversePredictions[0].xSE / 2);
});

test("a horizontal line gives no x, and a vertical line no y", () => {
  const horizontal = calibrate({ atY: 1 }, { x: [1, 2, 3], y: [5, 5, 5] });
  expect(horizontal.inversePredictions).toEqual([]);
  expect(horizontal.noteCodes).toContain("no-inverse-predictions");
  const vertical = analyze({ x: [5, 5, 5], y: [1, 2, 3] }, { at: 1, atY: 2 });
  expect([vertical.predictions, vertical.inversePredictions[0].x]).toEqual([[], 5]);
  expect(vertical.noteCodes).toContain("no-predictions");
});

test("a known error of y gives normal intervals for a new reading", () => {
  const report = calibrate({ method: "york", sy: 0.2, at: 3.5, atY: 7 });
  const sd = 0.2 * Math.sqrt(1 + 1 / 6);
  expectClose(getWidth(report.predictions[0].yPI), 2 * 1.959963984540054 * sd, 1e-12);
  expectClose(report.inversePredictions[0].xSE, sd / report.slope, 1e-12);
});

test("the percent bias has ordered limits at a negative x, and is absent at 0", () => {
  const { predictions, noteCodes } = calibrate({ at: [-2, 0] });
  const { bias, biasCI, biasPercent, biasPercentCI } = predictions[0];
  expectClose([biasPercent, ...biasPercentCI], [-50 * bias, -50 * biasCI[1], -50 * biasCI[0]], 1e-14);
  expect(predictions[1]).not.toHaveProperty("biasPercent");
  expect(noteCodes).toEqual(["no-percent-bias"]);
});

test.each([
  [[1, NaN], /atY\[1\] is NaN/],
  [[[1, null]], /atY\[0\]\[1\]/],
  [[[]], /at least one reading/],
  ["7", /atY is the string/],
])("atY %j is invalid", (atY, message) => expectFailure(() => calibrate({ atY }), "invalid-input", message));
