// Results far from the origin are those near it, shifted.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as orthofit from "../../src/index.ts";
import { generateNoisyLine, toPairs } from "../support/points.ts";
import { assertProperty, tryFit } from "../support/property.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const { crossing, fitTotal, fitVertical, foot, Moments, residuals, yAt } = orthofit;

const getWeights = ({ x }) => x.map((_, i) => 1 + (i % 3));
const getFirstPoint = ({ x, y }) => [x[0], y[0]];

const FITS = {
  fitVertical,
  fitTotal,
  "fitVertical, weighted": (points) => fitVertical(points, { weights: getWeights(points) }),
  "fitTotal, through": (points) => fitTotal(points, { through: getFirstPoint(points) }),
  "fitTotal, Moments": (points) =>
    fitTotal(toPairs(points).reduce((sum, [x, y]) => sum.add(x, y), new Moments())),
  fitDeming: (points) => orthofit.fitDeming(points, { varianceRatio: 3 }),
  "fitDeming, replicates": ({ x, y }) =>
    orthofit.fitDeming(
      { x, y },
      { xReplicate: x.map((v, i) => v + (i % 3)), yReplicate: y.map((v, i) => v + (i % 2)) },
    ),
  fitReducedMajorAxis: orthofit.fitReducedMajorAxis,
  fitYork: (points) => orthofit.fitYork(points, { sx: getWeights(points), sy: 2, rho: 0.3 }),
  "fitYork, through": (points) =>
    orthofit.fitYork(points, { sx: 1, sy: getWeights(points), through: getFirstPoint(points) }),
  fitTheilSen: orthofit.fitTheilSen,
  fitPassingBablok: orthofit.fitPassingBablok,
  "fitPassingBablok, equivariant": (points) => orthofit.fitPassingBablok(points, { variant: "equivariant" }),
  fitRobust: orthofit.fitRobust,
  "analyze, outliers excluded": (points) =>
    orthofit.analyze(points, { method: "vertical", outliers: "exclude" }),
  findLines: (points) => orthofit.findLines(points, { count: 1 }).lines[0],
};

/** Integers, so that adding any of `offsets` is exact. */
const integerPoints = fc
  .record({ n: fc.integer({ min: 8, max: 150 }), seed: fc.nat(), slope: fc.constantFrom(-3.1, 0.4, 1.03, 7) })
  .map((settings) => generateNoisyLine({ ...settings, to: 1000, sx: 9, sy: 9 }))
  .map(({ x, y }) => ({ x: x.map(Math.round), y: y.map(Math.round) }));
const offsets = fc.constantFrom(0, 1.7e12, 1.7e15, -(2 ** 50));

/** A shifted result may also be rounded to the spacing of float64 at its offset. */
function expectShifted(actual, expected, offset = 0) {
  expect(Math.abs(actual - offset - expected)).toBeLessThanOrEqual(1e-8 + Number.EPSILON * Math.abs(offset));
}

test.each(Object.entries(FITS))("%s: an exact shift changes no derived value", async (_, fit) => {
  const predicate = (points, dx, dy) => {
    const shiftPoints = ({ x, y }) => ({ x: x.map((v) => v + dx), y: y.map((v) => v + dy) });
    const [near, far] = [points, shiftPoints(points)].map((input) => tryFit(() => fit(input)));
    expect(far.errorCode).toBe(near.errorCode);
    if (near.errorCode) return false;
    for (const kind of ["vertical", "perpendicular"]) {
      const expected = residuals(near, points, { kind });
      const differences = residuals(far, shiftPoints(points), { kind }).map((r, i) =>
        Math.abs(r - expected[i]),
      );
      expectShifted(Math.max(...differences), 0);
    }
    expectShifted(yAt(far, 333 + dx), yAt(near, 333), dy);
    const other = { x: [100, 107], y: [50, -900] };
    for (const [actual, expected] of [
      [foot(far, [5 + dx, 9 + dy]), foot(near, [5, 9])],
      [crossing(far, fitTotal(shiftPoints(other))), crossing(near, fitTotal(other))],
    ]) {
      expectShifted(actual[0], expected[0], dx);
      expectShifted(actual[1], expected[1], dy);
    }
  };
  await assertProperty([integerPoints, offsets, offsets], predicate, {
    numRuns: 30,
    minCheckedFraction: 0.9,
  });
});

test("squared residuals at microsecond timestamps sum to the error", () => {
  const y = generateNoisyLine({ n: 50 }).y.map((noise, i) => 2 + 0.008 * i + noise / 1000);
  const points = { x: y.map((_, i) => 1.7e15 + 8 * i), y };
  const fit = fitVertical(points);
  expectClose(Math.hypot(...residuals(fit, points)) ** 2, fit.error, 1e-10);
});

describe("a stored fit", () => {
  const copyThroughJson = (fit) => JSON.parse(JSON.stringify(fit));
  const sloped = fitTotal({ x: [1.7e15, 1.7e15 + 1, 1.7e15 + 3], y: [1, 2, 7] });
  const vertical = fitTotal({ x: [2, 2], y: [0, 5] });

  test.each([structuredClone, copyThroughJson])("gives the same results after %o", (copy) => {
    expect(yAt(copy(sloped), 1.7e15 + 2)).toBe(yAt(sloped, 1.7e15 + 2));
    expect(crossing(copy(sloped), copy(vertical))).toEqual(crossing(sloped, vertical));
    expect(foot(copy(vertical), [7, 3])).toEqual([2, 3]);
    expectFailure(() => yAt(copy(vertical), 2), "vertical-line");
  });

  test("from release 0.1, which has no anchor, still works", () => {
    const [storedSloped, storedVertical] = [
      '{"line":{"a":-0.6,"b":0.8,"c":-0.8},"slope":0.75,"intercept":1,"xIntercept":-1.3333333333333333}',
      '{"line":{"a":1,"b":0,"c":-2},"slope":null,"intercept":null,"xIntercept":2}',
    ].map((text) => JSON.parse(text));
    expect(yAt(storedSloped, 8)).toBe(7);
    expect([...residuals(storedSloped, [[4, 5]])]).toEqual([1]);
    expect(foot(storedVertical, [7, 3])).toEqual([2, 3]);
    expectClose(crossing(storedSloped, storedVertical), [2, 2.5], 1e-15);
  });
});
