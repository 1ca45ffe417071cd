// Any input gives a finite, valid result or a FitError, and is not modified.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIBRARY_OPTIONS } from "../src/core/options/library-options.ts";
import * as orthofit from "../src/index.ts";
import { METHODS } from "../src/inference/methods.ts";
import { assertProperty, tryFit } from "./support/property.ts";

const { analyze, fitLineND, fitPlane, fitTotal, Moments, solveHomogeneous, solveLeastSquares } = orthofit;

const anyDouble = fc.double({ noNaN: true, noDefaultInfinity: true });
const smallInteger = fc.integer({ min: -3, max: 3 });
const decimal = fc.integer({ min: 1, max: 999 }).map((value) => value / 10);
const timestamp = decimal.map((value) => value + 1.7e12);
/** The distribution of the values of one column. */
const anyColumn = fc.constantFrom(
  smallInteger,
  decimal,
  anyDouble,
  fc.constant(0.1),
  timestamp,
  decimal.map((value) => value * 1e-300),
  decimal.map((value) => value * 1e300),
  fc.oneof(smallInteger, anyDouble),
);
const ordinaryColumn = fc.constantFrom(smallInteger, decimal, timestamp);
const createRows = (columns) =>
  fc.tuple(...columns).chain((values) => fc.array(fc.tuple(...values), { maxLength: 40, size: "medium" }));
const anyRows = createRows([anyColumn, anyColumn, anyColumn]);
const ordinaryRows = createRows([ordinaryColumn, ordinaryColumn, fc.constant(decimal)]);

const toColumns = (rows) => ({
  x: Float64Array.from(rows, (row) => row[0]),
  y: Float64Array.from(rows, (row) => row[1]),
});
const getWeights = (rows) => rows.map((row) => Math.abs(row[2]));

/** Each way to fit a line to the first two columns of `rows`, with the third as weights, errors or replicates. */
const FITS = {
  "fitVertical, weighted": (points, rows) => orthofit.fitVertical(points, { weights: getWeights(rows) }),
  "fitVertical, 1/x^2": (points) => orthofit.fitVertical(points, { weights: "1/x^2" }),
  "fitTotal, weighted": (points, rows) => fitTotal(points, { weights: getWeights(rows) }),
  "fitTotal, through": (points) => fitTotal(points, { through: [1, -2] }),
  "fitDeming, any ratio": (points, rows) =>
    orthofit.fitDeming(points, { varianceRatio: Math.max(...getWeights(rows)) }),
  "fitDeming, replicates": (points, rows) =>
    orthofit.fitDeming(points, { xReplicate: getWeights(rows), yReplicate: points.y.map((y) => 0.9 * y) }),
  "fitYork, through": (points, rows) =>
    orthofit.fitYork(points, { sx: getWeights(rows), sy: 1, through: [1, -2] }),
  "fitTotal, Moments": (_, rows) => {
    const moments = rows.reduce((sum, [x, y, w]) => sum.add(x, y, Math.abs(w)), new Moments());
    return fitTotal(Moments.from(JSON.stringify(moments)));
  },
  "analyze deming, proportional": ({ x, y }) =>
    analyze({ x: x.map(Math.abs), y: y.map(Math.abs) }, { method: "deming", errors: "proportional" }),
  "analyze passing-bablok, equivariant": (points) =>
    analyze(points, { method: "passing-bablok", variant: "equivariant" }),
  ...Object.fromEntries(
    Object.keys(METHODS).map((method) => [
      `analyze ${method}`,
      (points, rows) =>
        analyze(points, { method, ...(method === "york" && { sx: getWeights(rows), sy: 1, rho: 0.5 }) }),
    ]),
  ),
};

/** The paths of the numbers in `value` that are NaN or infinite. */
function findNonFinite(value, path = "") {
  if (typeof value === "number") return Number.isFinite(value) ? [] : [path];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => findNonFinite(item, `${path}.${key}`));
}

function expectValidFit({ slope, intercept, xIntercept, error = 0, eigenvalues = [], ...rest }) {
  const position = rest.line.b === 0 ? { xIntercept } : { slope, intercept };
  expect(findNonFinite({ ...rest, ...position })).toEqual([]);
  expect(Math.hypot(rest.line.a, rest.line.b)).toBeCloseTo(1, 12);
  expect(rest.angle > -Math.PI / 2 && rest.angle <= Math.PI / 2).toBe(true);
  // A sum of squares may overflow where the line does not.
  for (const sum of [error, ...eigenvalues]) expect(sum).toBeGreaterThanOrEqual(0);
  for (const interval of [rest.slopeCI, rest.interceptCI]) {
    if (interval) expect(interval[0]).toBeLessThanOrEqual(interval[1]);
  }
}

describe.each(Object.entries(FITS))("%s", (name, fit) => {
  test("gives a valid line or a FitError, and does not modify the input", async () => {
    const predicate = (rows) => {
      const points = toColumns(rows);
      const result = tryFit(() => fit(points, rows));
      expect(points).toEqual(toColumns(rows));
      if (result.errorCode) return false;
      expectValidFit(result);
    };
    await assertProperty([anyRows], predicate, { minCheckedFraction: 0.15 });
  });

  // The robust search samples rows by their index.
  if (name.includes("robust")) return;
  test("does not depend on the order of the rows", async () => {
    const predicate = (rows) => {
      const [first, second] = [rows, rows.toReversed()].map((order) =>
        tryFit(() => fit(toColumns(order), order)),
      );
      expect(first.errorCode).toBe(second.errorCode);
      if (first.errorCode) return false;
      expect(Math.sin(first.angle - second.angle)).toBeCloseTo(0, 8);
    };
    await assertProperty([ordinaryRows], predicate, { minCheckedFraction: 0.35 });
  });
});

test("findLines gives valid lines and one label for each point, or a FitError", async () => {
  const predicate = (rows) => {
    const { errorCode, lines, labels } = tryFit(() => orthofit.findLines(toColumns(rows)));
    if (errorCode) return false;
    lines.forEach(expectValidFit);
    expect([...labels].filter((label) => label >= -1 && label < lines.length)).toHaveLength(rows.length);
    return lines.length > 0;
  };
  await assertProperty([anyRows], predicate, { minCheckedFraction: 0.1 });
});

test.each([
  ["solveLeastSquares", (rows) => solveLeastSquares(rows, getWeights(rows).reverse())],
  ["solveHomogeneous", solveHomogeneous],
  ["fitLineND", fitLineND],
  ["fitPlane", fitPlane],
])("%s gives finite numbers or a FitError", async (_, solve) => {
  const predicate = (rows) => {
    const original = structuredClone(rows);
    const { errorCode, error, ...result } = tryFit(() => solve(rows));
    expect(rows).toEqual(original);
    if (errorCode) return false;
    expect(findNonFinite(result)).toEqual([]);
    expect(error).toBeGreaterThanOrEqual(0);
  };
  await assertProperty([anyRows], predicate, { minCheckedFraction: 0.2 });
});

describe("arguments of any type", () => {
  const pairs = [
    [1, 2],
    [2, 3],
    [3, 5],
    [4, 9],
  ];
  const fit = fitTotal(pairs);
  /** Valid arguments for each function. The default is `[pairs, {}]`. */
  const VALID_ARGUMENTS = {
    compareGroups: [[...pairs, ...pairs], { by: [1, 1, 1, 1, 2, 2, 2, 2] }],
    computeResidualsND: [fitPlane(pairs), pairs, {}],
    crossing: [fit, fitTotal(pairs.slice(2))],
    fitYork: [pairs, { sy: 1 }],
    foot: [fit, [1, 2]],
    formatEquation: [fit, {}],
    residuals: [fit, pairs, {}],
    sampleLine: [fit, { domain: [0, 1] }],
    solveLeastSquares: [pairs, [1, 2, 3, 5]],
    yAt: [fit, 1],
  };
  const anyValue = fc.anything({
    withBigInt: true,
    withDate: true,
    withSet: true,
    withTypedArray: true,
    maxDepth: 2,
  });
  const optionName = fc.constantFrom(
    ...Object.keys(LIBRARY_OPTIONS),
    "method",
    "by",
    "kind",
    "domain",
    "range",
    "band",
    "digits",
    "xName",
  );
  /** A function from a valid argument to its replacement. */
  const mutation = fc.oneof(
    fc.constant((valid) => valid),
    fc.oneof(anyValue, fc.constantFrom(pairs, fit, new Moments().addAll(pairs))).map((value) => () => value),
    fc.tuple(optionName, anyValue).map(
      ([name, value]) =>
        (valid) =>
          valid === fit ? valid : { ...valid, [name]: value },
    ),
  );
  const functions = Object.entries(orthofit).filter(([name]) => /^[a-z]/.test(name));

  test.each(functions)("%s throws nothing but a FitError", async (name, call) => {
    const validArguments = VALID_ARGUMENTS[name] ?? [pairs, {}];
    const predicate = (index, mutate) => {
      const values = validArguments.map((value, i) => (i === index ? mutate(value) : value));
      return tryFit(() => call(...values))?.errorCode === undefined;
    };
    const index = fc.nat(validArguments.length - 1);
    await assertProperty([index, mutation], predicate, { numRuns: 1000, minCheckedFraction: 0.25 });
  });
});
