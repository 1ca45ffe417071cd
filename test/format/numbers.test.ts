import { expect, test } from "vitest";
import {
  formatCoordinate,
  formatCorrelation,
  formatEstimate,
  formatInterval,
  formatNumber,
  formatPValue,
  formatWithError,
} from "../../src/format/numbers.ts";

test.each([
  [1.23456, 0.0123, "1.235"],
  [1.2, 0.00099999, "1.2000"],
  [-0.0004, 0.5, "-0.0004"],
  [12345.678, 250, "12350"],
  [423.4, 21, "423"],
  [-0.53, 15, "-0.5"],
  [2048, 4e9, "2000"],
  [-1e-16, 0.5, "0.00"],
  [-273093255, 57529746, "-2.73e8"],
  [1.23456e-7, 2.1e-10, "1.2346e-7"],
  [6.02214e23, 3e20, "6.0221e23"],
  [2 / 3, 1e-20, "0.666666666666667"],
  [2 / 3, undefined, "0.666667"],
])("%d ± %d is %s", (value, uncertainty, text) => expect(formatEstimate(value, uncertainty)).toBe(text));

test("a value and its standard error end at the same digit", () => {
  expect(formatWithError(1.23456, 0.0123)).toBe("1.235 ± 0.012");
  expect(formatWithError(1.23456, undefined, [1.21, 1.26])).toBe("1.235");
});

test.each([
  [1.5, 6, "1.5"],
  [1234567.8, 6, "1234570"],
  [1e-9, 6, "1e-9"],
  [-0, 6, "0"],
  [1.7e12, 17, "1.7e12"],
  [1.7e12 + 4, 17, "1700000000004"],
  [1e-7 / 10, 17, "1e-8"],
  [Number.MAX_VALUE, 4, "1.798e308"],
])("%d to %i digits is %s", (value, digits, text) => expect(formatNumber(value, digits)).toBe(text));

test.each([
  [1.7e15 + 8, 800, "1700000000000008"],
  [1.7e15 + 8, 0, "1700000000000008"],
  [5_400_123.456789, 30, "5400123.457"],
  [1e-17, 10, "0"],
  [0.1 + 0.2, 0, "0.3"],
])("the coordinate %d in a span of %d is %s", (value, span, text) => {
  expect(formatCoordinate(value, span)).toBe(text);
});

test("a limit never hides which side of 0 or of the reference it is on", () => {
  expect(formatInterval([-0.00004, 0.25])).toBe("-0.00004 to 0.250");
  expect(formatInterval([1.00004, 1.25], undefined, 1)).toBe("1.00004 to 1.250");
  expect(formatInterval([1.0000000000000013, 1.25], undefined, 1)).toBe("1.000 to 1.250");
  expect(formatInterval([2.5, Infinity])).toBe("2.5 to ∞");
});

test("a p-value is never 0", () => {
  expect([0.5, 0.0123, 3.21e-17, 0].map(formatPValue)).toEqual(["0.50", "0.012", "3.2e-17", "< 1e-300"]);
});

test("a close correlation is not shown as a perfect one", () => {
  expect([0.5, -0.9999996, 1].map(formatCorrelation)).toEqual(["0.5000", "-0.99999960", "1.0000"]);
});
