import * as fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, compareGroups, sampleLine } from "../../src/index.ts";
import { assertProperty, tryFit } from "../support/property.ts";
import { METHOD_OPTIONS } from "./support.ts";

const smallInteger = fc.integer({ min: -2, max: 3 });
const valueArbitraries = fc.constantFrom(
  smallInteger,
  fc.integer({ min: 1, max: 999 }).map((value) => value / 10),
  smallInteger.map((value) => value + 1.7e15),
  smallInteger.map((value) => value * 1e-250),
  smallInteger.map((value) => value * 1e250),
);
const rowsArbitrary = fc
  .tuple(valueArbitraries, valueArbitraries)
  .chain(([x, y]) =>
    fc.array(fc.record({ x, y, site: fc.nat(1) }), { minLength: 3, maxLength: 24, size: "max" }),
  );
const optionsArbitrary = fc.constantFrom(
  ...METHOD_OPTIONS,
  { method: "vertical", intervals: "sandwich" },
  { method: "total", intervals: "sandwich", through: [0, 1] },
  { method: "vertical", through: [0, 0] },
  { method: "passing-bablok", variant: "equivariant" },
);

/** The paths of the numbers that are not finite, and of the intervals that are reversed. */
function findInvalidPaths(value, path = "") {
  if (typeof value === "number") return Number.isFinite(value) ? [] : [path];
  if (typeof value !== "object") return value === undefined ? [path] : [];
  if (/[CP]I$/.test(path) && typeof value[0] === "number" && value[0] > value[1]) return [path];
  return Object.entries(value).flatMap(([key, item]) => findInvalidPaths(item, `${path}.${key}`));
}

test("every statistic is finite, or is absent with a note", () =>
  assertProperty(
    [rowsArbitrary, optionsArbitrary, smallInteger],
    (rows, options, nullSlope) => {
      const report = tryFit(() => analyze(rows, { ...options, nullSlope, at: rows[0].x, atY: rows[0].y }));
      if (report.errorCode) return false;
      // The fit's own fields may be infinite.
      const { slope, intercept, xIntercept, error, eigenvalues, ...statistics } = report;
      expect(findInvalidPaths(statistics)).toEqual([]);
      for (const name of [
        "slopeCI",
        "interceptCI",
        "slopePValue",
        "r",
        "predictions",
        "inversePredictions",
      ]) {
        if (!(name in report)) expect(report.notes, name).not.toEqual([]);
      }
      expect(findInvalidPaths(sampleLine(report, { count: 3 }))).toEqual([]);
    },
    { numRuns: Number(process.env.PROPERTY_RUNS ?? 1000), minCheckedFraction: 0.6 },
  ));

test("every test between groups is finite, or is absent with a note", () =>
  assertProperty(
    [rowsArbitrary, optionsArbitrary],
    (rows, options) => {
      const { groups, ...comparison } = compareGroups(rows, { ...options, by: "site" });
      expect(findInvalidPaths(comparison)).toEqual([]);
      if (!comparison.slopeTest || !comparison.interceptTest) expect(comparison.notes).not.toEqual([]);
      return "slopeTest" in comparison;
    },
    { numRuns: Number(process.env.PROPERTY_RUNS ?? 1000), minCheckedFraction: 0.1 },
  ));
