import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitTotal, fitVertical, Moments, residuals } from "../../src/index.ts";
import { computeSum, generateNoisyLine, noisyLineArbitrary, toPairs } from "../support/points.ts";
import { assertProperty } from "../support/property.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const doubleBetween = (min, max) => fc.double({ min, max, noNaN: true });
const sumSquares = (values) => computeSum(values.map((value) => value * value));

test("rotating, scaling and translating the points does the same to the line", async () => {
  await assertProperty(
    [noisyLineArbitrary, doubleBetween(-4, 4), doubleBetween(-100, 100), doubleBetween(-1e3, 1e3)],
    (points, rotation, power, shift) => {
      const [scale, cos, sin] = [10 ** power, Math.cos(rotation), Math.sin(rotation)];
      const transform = ([x, y]) => [
        scale * (cos * x - sin * y + shift),
        scale * (sin * x + cos * y - shift),
      ];
      const [before, after] = [fitTotal(points), fitTotal(toPairs(points).map(transform))];
      expectClose(Math.sin(after.angle - before.angle - rotation), 0, 1e-10);
      expectClose(after.error / scale ** 2, before.error, 1e-7);
      const [x, y] = transform(before.centroid);
      expectClose((after.line.a * x + after.line.b * y + after.line.c) / scale, 0, 1e-9);
    },
  );
});

test("E is the sum of squared distances, and no nearby line has a smaller one", async () => {
  await assertProperty(
    [noisyLineArbitrary, doubleBetween(-0.01, 0.01), doubleBetween(-0.01, 0.01)],
    (points, rotation, offset) => {
      const fit = fitTotal(points);
      expectClose(fit.error, sumSquares(residuals(fit, points, { kind: "perpendicular" })), 1e-9);
      const [a, b] = [-Math.sin(fit.angle + rotation), Math.cos(fit.angle + rotation)];
      const nearby = toPairs(points).map(
        ([x, y]) => a * (x - fit.centroid[0]) + b * (y - fit.centroid[1]) + offset,
      );
      expect(sumSquares(nearby)).toBeGreaterThanOrEqual(fit.error * (1 - 1e-9));
    },
  );
});

test("the normal solves (a² − b²)Sxy + ab(Syy − Sxx) = 0, and the eigenvalues sum to the trace", async () => {
  await assertProperty([noisyLineArbitrary], (points) => {
    const {
      line: { a, b },
      eigenvalues,
      error,
    } = fitTotal(points);
    const { xx, xy, yy } = new Moments().addAll(points).scatter;
    expectClose(((a * a - b * b) * xy + a * b * (yy - xx)) / (xx + yy), 0, 1e-14);
    expectClose([a * a + b * b, computeSum(eigenvalues), eigenvalues[1]], [1, xx + yy, error], 1e-12);
  });
});

test("horizontal and vertical lines are exact", () => {
  expect(
    fitTotal([
      [0.1, 7.3],
      [0.2, 7.3],
      [0.7, 7.3],
    ]),
  ).toMatchObject({ line: { a: 0, b: 1, c: -7.3 }, slope: 0, xIntercept: NaN, angle: 0, error: 0 });
  expect(
    fitTotal([
      [1.5, 0.1],
      [1.5, 0.2],
      [1.5, 0.7],
    ]),
  ).toMatchObject({
    line: { a: 1, b: 0, c: -1.5 },
    slope: Infinity,
    intercept: NaN,
    xIntercept: 1.5,
    error: 0,
  });
});

test("a very steep falling line keeps its angle above −π/2", () => {
  expect(
    fitTotal([
      [0, 0],
      [1e-30, -1],
    ]).angle,
  ).toBeGreaterThan(-Math.PI / 2);
});

test.each([fitVertical, fitTotal])(
  "%o: an integer weight counts like that many copies, at any scale",
  (fit) => {
    const pairs = toPairs(generateNoisyLine());
    const expected = fit(pairs.flatMap((pair, i) => Array(i % 4).fill(pair)));
    for (const scale of [1, 1e-300, 1e300]) {
      const actual = fit(pairs, { weights: (_, i) => scale * (i % 4) });
      expectClose(
        [actual.slope, actual.intercept, actual.error / scale, actual.n],
        [expected.slope, expected.intercept, expected.error, 22],
        1e-12,
      );
    }
  },
);

test.each([fitVertical, fitTotal])(
  "%o through a point is the fit to the points and their reflections in it",
  (fit) => {
    const pairs = toPairs(generateNoisyLine());
    const expected = fit([...pairs, ...pairs.map(([x, y]) => [-6 - x, 2 - y])]);
    const actual = fit(pairs, { through: [-3, 1] });
    expectClose(
      [actual.slope, actual.intercept, actual.error],
      [expected.slope, expected.intercept, expected.error / 2],
      1e-12,
    );
    expect(actual.centroid).toEqual(fit(pairs).centroid);
  },
);

test("through a point, copies of one other point have a line and copies of itself have none", () => {
  const twice = [
    [2, 6],
    [2, 6],
  ];
  expect(fitVertical(twice, { through: [0, 0] })).toMatchObject({ slope: 3, intercept: 0, error: 0 });
  expectFailure(() => fitVertical(twice, { through: [2, 0] }), "vertical-line", /fitTotal/);
  expectFailure(() => fitTotal(twice, { through: [2, 6] }), "no-direction");
});

test("two points fix the line however unequal their weights", () => {
  const fit = fitTotal({ x: [1e12 + 0.5, 0.1], y: [3e12 + 1.5, 0.3] }, { weights: [1e-200, 1] });
  expectClose([fit.slope, ...fit.centroid], [3, 0.1, 0.3], 1e-14);
});
