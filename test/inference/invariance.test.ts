import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, sampleLine } from "../../src/index.ts";
import { generateNoisyLine } from "../support/points.ts";
import { assertProperty } from "../support/property.ts";
import { expectClose } from "../support/reference.ts";
import { expectDeeplyClose, generateAssay, METHOD_OPTIONS } from "./support.ts";

const offsetArbitrary = fc.constantFrom(1990, 1.7e9, -1.7e12, 1.7e15, 2 ** 52);
/** Integer coordinates, which every offset shifts exactly. */
const pointsArbitrary = fc
  .record({ n: fc.constantFrom(12, 40, 300), seed: fc.nat(), hasConstantCv: fc.boolean() })
  .map(({ n, seed, hasConstantCv }) => {
    const { x, y } = hasConstantCv ? generateAssay(n, { seed }) : generateNoisyLine({ n, seed });
    const roundValues = (values) => Array.from(values, (value) => Math.round(100 * value));
    return { x: roundValues(x), y: roundValues(y) };
  });
const shiftValues = (values, offset) => values.map((value) => value + offset);
const AT = [-500, 300, 4000];

describe.each([
  ...METHOD_OPTIONS,
  { method: "vertical", intervals: "sandwich" },
  { method: "vertical", outliers: "exclude" },
])("%o", (options) => {
  const getPredictions = ({ predictions }) =>
    predictions.flatMap(({ y, yCI, yPI = [] }) => [y, ...yCI, ...yPI]);

  test("an exact shift of x changes no prediction, band or test", () =>
    assertProperty(
      [pointsArbitrary, offsetArbitrary],
      ({ x, y }, offset) => {
        const expected = analyze({ x, y }, { ...options, at: AT, nullSlope: 1.25 });
        const actual = analyze(
          { x: shiftValues(x, offset), y },
          { ...options, at: shiftValues(AT, offset), nullSlope: 1.25 },
        );
        expectDeeplyClose(getPredictions(actual), getPredictions(expected), 1e-9, 1e-8);
        expectClose(
          [actual.slopePValue, ...actual.slopeCI],
          [expected.slopePValue, ...expected.slopeCI],
          1e-7,
        );
        const sampleBand = (report) =>
          sampleLine(report, { count: 2 }).map(({ y, low, high }) => [y, low, high]);
        expectDeeplyClose(sampleBand(actual), sampleBand(expected), 1e-9, 1e-8);
      },
      { numRuns: 25 },
    ));

  test("an exact shift of y moves predictions by that offset, and changes no estimate of x", () =>
    assertProperty(
      [pointsArbitrary, offsetArbitrary],
      ({ x, y }, offset) => {
        const expected = analyze({ x, y }, { ...options, at: AT, atY: AT });
        const actual = analyze(
          { x, y: shiftValues(y, offset) },
          { ...options, at: AT, atY: shiftValues(AT, offset) },
        );
        const rounding = Math.abs(offset) * Number.EPSILON + 1e-8;
        expectDeeplyClose(
          shiftValues(getPredictions(actual), -offset),
          getPredictions(expected),
          1e-9,
          rounding,
        );
        const getUnknowns = (report) => report.inversePredictions.flatMap(({ x, xCI = [] }) => [x, ...xCI]);
        expectDeeplyClose(getUnknowns(actual), getUnknowns(expected), 1e-9, 1e-8);
      },
      { numRuns: 25 },
    ));

  test.each([2 ** -500, 2 ** 500])(
    "a common factor of %d changes no slope, interval or verdict",
    (factor) => {
      const points = generateAssay(40);
      const scaled = { x: points.x.map((x) => x * factor), y: points.y.map((y) => y * factor) };
      const errors = options.sx ? { sx: options.sx * factor, sy: options.sy * factor } : {};
      const [actual, expected] = [analyze(scaled, { ...options, ...errors }), analyze(points, options)];
      expectClose(actual.slopeCI, expected.slopeCI, 1e-9);
      expectClose(
        actual.interceptCI,
        expected.interceptCI.map((limit) => limit * factor),
        1e-9,
      );
      expectDeeplyClose(actual.agreement.percent, expected.agreement.percent, 1e-9);
      expect(actual.intervalMethod).toBe(expected.intervalMethod);
    },
  );
});

test("a prediction among microsecond timestamps keeps its digits", () => {
  const offsets = [0, 8, 16, 24, 32, 40];
  const y = [2.01, 2.09, 2.22, 2.29, 2.41, 2.5];
  const [near, far] = [0, 1.7e15].map(
    (origin) =>
      analyze({ x: shiftValues(offsets, origin), y }, { method: "vertical", at: origin + 32 }).predictions[0],
  );
  expectClose([far.y, ...far.yCI], [near.y, ...near.yCI], 1e-14);
});
