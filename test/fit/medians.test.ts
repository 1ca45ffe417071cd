import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitPassingBablok, fitTheilSen } from "../../src/index.ts";
import { generateShapedPoints } from "../support/pair-slopes.ts";
import { assertProperty, tryFit } from "../support/property.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const fitEquivariant = (points, options = {}) =>
  fitPassingBablok(points, { ...options, variant: "equivariant" });

describe.each([
  ["Theil–Sen", fitTheilSen],
  ["classic Passing–Bablok", fitPassingBablok],
  ["equivariant Passing–Bablok", fitEquivariant],
])("%s", (_, fit) => {
  test("ignores an outlier, though the centroid counts it", () => {
    const rows = [0, 1, 2, 3, 4].map((t) => ({ t, v: t === 3 ? 107 : 2 * t + 1 }));
    expect(fit(rows, { x: (row) => row.t, y: (row) => row.v })).toMatchObject({
      slope: 2,
      intercept: 1,
      centroid: [2, 25],
      n: 5,
    });
  });

  test.each([2, 30, 1000])("gives exact lines exactly, from %i points", (n) => {
    const x = Array.from({ length: n }, (_, i) => i);
    for (const slope of [0, 1, -1, 0.25, -3]) {
      expect(fit({ x, y: x.map((value) => slope * value + 7) })).toMatchObject({ slope, intercept: 7 });
    }
  });

  test.each(["noisy line", "one decimal", "decimal line"])(
    "does not depend on the order of rows: %s",
    (shape) => {
      for (const n of [40, 3000]) {
        const { x, y } = generateShapedPoints(shape, n);
        expect(fit({ x: x.toReversed(), y: y.toReversed() })).toEqual(fit({ x, y }));
        expect({ x, y }).toEqual(generateShapedPoints(shape, n));
      }
    },
  );

  test.each([2 ** -700, 2 ** 700, 2 ** 1016])("keeps its slope when both axes are scaled by %d", (scale) => {
    const { x, y } = generateShapedPoints("falling line", 500);
    expect(fit({ x: x.map((v) => v * scale), y: y.map((v) => v * scale) }).slope).toBe(fit({ x, y }).slope);
  });

  test("reports why there is no line", () => {
    expectFailure(() => fit([[1, 2]]), "too-few-points");
    expectFailure(() => fit({ x: [1, 1, 1], y: [2, 2, 2] }), "no-direction");
    expectFailure(() => fit({ x: [1, 1, 1], y: [1, 2, 3] }), "vertical-line");
    expectFailure(() => fit({ x: [1, 2, 3], y: [1, NaN, 3] }), "invalid-input", /y\[1\]/);
    expectFailure(() => fit({ x: [1, 2], y: [1, 2] }, { weights: [1, 2] }), "invalid-input", /weights/);
  });

  test("gives a finite line or a FitError for any finite numbers", async () => {
    const value = fc.double({ noNaN: true, noDefaultInfinity: true });
    const rows = fc.array(fc.tuple(value, value), { maxLength: 250, size: "max" });
    const predicate = (pairs) => {
      const { errorCode, slope, intercept, line, centroid, anchor } = tryFit(() => fit(pairs));
      if (errorCode) return false;
      const numbers = [slope, intercept, ...Object.values(line), ...Object.values(anchor), ...centroid];
      expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
    };
    await assertProperty([rows], predicate, { minCheckedFraction: 0.5 });
  });

  test("ranks more than 2³² pairs", () => {
    // On y = x² a pair's slope is the sum of its x, and those sums are symmetric about n − 1.
    expect(fit(generateShapedPoints("parabola", 150_000)).slope).toBe(149_999);
  });
});

describe("Passing–Bablok", () => {
  test("drops slopes of −1 as decimals would, so integer tenths give the same slope", () => {
    for (const n of [60, 2000]) {
      const x = generateShapedPoints("noisy line", n).x.map(Math.round);
      const y = x.map((value, i) => Math.round(1.07 * value) + (i % 17));
      const decimals = { x: x.map((value) => value / 10), y: y.map((value) => value / 10) };
      expectClose(fitPassingBablok(decimals).slope, fitPassingBablok({ x, y }).slope, 1e-13);
    }
  });

  test("the equivariant variant follows a change of one unit", () => {
    const { x, y } = generateShapedPoints("falling line", 700);
    expectClose(
      fitEquivariant({ x, y: y.map((value) => 1000 * value) }).slope,
      1000 * fitEquivariant({ x, y }).slope,
      1e-12,
    );
  });

  test.each([20, 2000])("finds no line among %i points when most pairs are vertical", (n) => {
    const points = {
      x: Array.from({ length: n }, (_, i) => (i ? 8 : 19)),
      y: Array.from({ length: n }, (_, i) => i),
    };
    expectFailure(() => fitPassingBablok(points), "vertical-line");
    expectFailure(() => fitEquivariant(points), "vertical-line");
  });

  test("finds no line when the shifted rank exceeds the list", () => {
    expectFailure(() => fitPassingBablok({ x: [1, 2, 3, 4], y: [20, 40, 10, 30] }), "no-direction");
  });

  test("refuses an unknown variant", () => {
    expectFailure(
      () => fitPassingBablok({ x: [1, 2], y: [1, 2] }, { variant: "new" }),
      "invalid-input",
      /variant/,
    );
  });
});
