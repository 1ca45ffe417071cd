import { describe, expect, test } from "vitest";
import { analyze, compareGroups, Moments } from "../../src/index.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { containsValue, generateAssay, METHOD_OPTIONS } from "./support.ts";

const toRows = ({ x, y }, site) => Array.from(x, (value, i) => ({ x: value, y: y[i], site }));
const generateRows = (...lines) =>
  lines.flatMap((line, i) => toRows(generateNoisyLine({ seed: i + 1, ...line }), "abc"[i]));

describe.each(METHOD_OPTIONS)("$method", (methodOptions) => {
  const options = { ...methodOptions, by: "site" };

  test("parallel lines share a slope, but not an intercept", () => {
    const rows = generateRows({}, { intercept: 5 }, { from: 5, to: 15 });
    const { groups, commonSlopeCI, slopeTest, interceptTest } = compareGroups(rows, options);
    expect(groups[1]).toEqual({ group: "b", ...analyze(rows.slice(30, 60), methodOptions) });
    expect(containsValue(commonSlopeCI, 1.5)).toBe(true);
    expect(slopeTest.df).toBe(2);
    expect(slopeTest.pValue).toBeGreaterThan(0.05);
    expect(interceptTest.pValue).toBeLessThan(1e-6);
  });

  test.each([2, -1.5, -1 / 1.5])("a slope of %d differs from one of 1.5", (slope) => {
    const { slopeTest, noteCodes } = compareGroups(generateRows({}, { slope }), options);
    expect(slopeTest.pValue).toBeLessThan(1e-3);
    expect(noteCodes).toContain("unequal-slopes");
  });

  test("an exact shift of x changes no test", () => {
    const rows = generateRows({}, { intercept: 2.3 }).map((row) => ({
      ...row,
      x: Math.round(8 * row.x),
      y: 8 * row.y,
    }));
    const [near, far] = [0, 1.7e15].map((offset) => {
      const { slopeTest, interceptTest } = compareGroups(rows, { ...options, x: (row) => row.x + offset });
      return [slopeTest.statistic, interceptTest.statistic];
    });
    expectClose(far, near, 1e-6);
  });
});

test("a group with no line is reported, and omitted from the tests", () => {
  const rows = generateRows({}, {});
  const result = compareGroups([{ x: 1, y: 2, site: "single" }, ...rows], { by: "site" });
  expect(result.groups[0]).toMatchObject({ group: "single", fails: "too-few-points" });
  expect(result.notes.join()).toMatch(/omit single/);
  expect(result.slopeTest).toEqual(compareGroups(rows, { by: "site" }).slopeTest);
});

test.each([
  ["one group", generateRows({})],
  ["no rows", []],
  [
    "exact lines",
    generateRows({ sx: 0, sy: 0, slope: 2, intercept: 0 }, { sx: 0, sy: 0, slope: 1, intercept: 0 }),
  ],
])("%s gives a note instead of tests", (_, rows) => {
  const result = compareGroups(rows, { by: "site", method: "vertical" });
  expect(result).not.toHaveProperty("slopeTest");
  expect(result.noteCodes).toEqual(["no-comparison"]);
});

test("clearly unequal scatter selects Wald's tests, unless the classical ones are requested", () => {
  const rows = [1, 2].flatMap((seed) => toRows(generateAssay(50, { seed }), seed));
  expect(compareGroups(rows, { by: "site", method: "vertical" }).noteCodes).toEqual(["wald-comparison"]);
  const { slopeTest } = compareGroups(rows, { by: "site", method: "vertical", intervals: "classical" });
  expect(slopeTest).toMatchObject({ distribution: "F", df: 1, denominatorDf: 96 });
});

test("lines through one point have no test of the intercepts", () => {
  const result = compareGroups(generateRows({}, {}), { by: "site", through: [0, 2] });
  expect(result.slopeTest.pValue).toBeGreaterThan(0.05);
  expect(result).not.toHaveProperty("interceptTest");
});

test("equal dates are one group, and missing values and outliers keep the input's indices", () => {
  const rows = generateRows({}, {}).map((row, i) => ({
    ...row,
    day: new Date(row.site === "a" ? 0 : 864e5),
    y: i === 40 ? 99 : row.y,
  }));
  const result = compareGroups([{ x: 1, y: 1, day: null }, ...rows], {
    by: "day",
    missing: "skip",
    outliers: "exclude",
  });
  expect(result.groups.map(({ group, n }) => [group, n])).toEqual([
    [new Date(0), 30],
    [new Date(864e5), 29],
  ]);
  expect([result.skippedCount, result.inliers.length, result.inliers.lastIndexOf(0)]).toEqual([1, 61, 41]);
});

test("invalid input is an error that names the option or the input index", () => {
  const rows = generateRows({ from: 2 }, { from: 2 });
  expectFailure(() => compareGroups(rows, {}), "invalid-input", /by is required/);
  expectFailure(() => compareGroups(new Moments(), { by: [] }), "invalid-input", /Moments/);
  expectFailure(() => compareGroups(rows, { by: "site", method: "york" }), "invalid-input", /sy is required/);
  const options = { by: "site", method: "deming", errors: "proportional" };
  expectFailure(
    () => compareGroups(rows.with(45, { x: -1, y: 1, site: "b" }), options),
    "invalid-input",
    /x\[45\]/,
  );
});
