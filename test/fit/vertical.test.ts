import { expect, test } from "vitest";
import { fitTotal, fitVertical, Moments } from "../../src/index.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const { x, y } = generateNoisyLine({ from: 2 });

test.each([
  ["1/x", 1],
  ["1/x^2", 2],
])("the weight rule %s equals its column of weights", (rule, power) => {
  const expected = fitVertical({ x, y }, { weights: x.map((value) => value ** -power) });
  const fit = fitVertical({ x: [null, ...x], y: [1, ...y] }, { weights: rule, missing: "skip" });
  expectClose(
    [fit.slope, fit.intercept, fit.error],
    [expected.slope, expected.intercept, expected.error],
    1e-12,
  );
  expect(fit.skippedCount).toBe(1);
});

test("a field named like a weight rule takes precedence", () => {
  const weights = x.map((_, i) => i);
  expect(fitVertical({ x, y, "1/x": weights }, { weights: "1/x" })).toEqual(
    fitVertical({ x, y }, { weights }),
  );
});

test("a weight rule needs a valid weight at each x, the points, and the vertical fit", () => {
  expectFailure(
    () => fitVertical({ x: x.with(3, 0), y }, { weights: "1/x^2" }),
    "invalid-input",
    /x\[3\] is 0/,
  );
  expectFailure(
    () => fitVertical({ x: x.with(3, -1), y }, { weights: "1/x" }),
    "invalid-input",
    /x\[3\] is -1/,
  );
  expectFailure(() => fitVertical(new Moments().addAll({ x, y }), { weights: "1/x" }), "invalid-input");
  expectFailure(() => fitTotal({ x, y }, { weights: "1/x" }), "invalid-input", /weights/);
});
