import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { computeStandardizedResiduals } from "../../src/fit/york/york.ts";
import { analyze, fitDeming, fitVertical, fitYork, residuals, yAt } from "../../src/index.ts";
import { computeSum, generateNoisyLine } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

/** Errors as large as the spread, unequal by up to a hundred times, some of them 0 or fully correlated. */
function generateNoisyScene(seed) {
  const random = createRandom(seed);
  const createColumn = (make) => Array.from({ length: 3 + (seed % 12) }, (_, i) => make(i));
  const drawError = () => 10 ** (2 * random.uniform() - 1.5);
  const sx = createColumn((i) => (seed % 5 === 0 && i % 3 === 0 ? 0 : drawError()));
  const sy = createColumn(drawError);
  const rho = createColumn((i) => (seed % 7 === 0 ? (-1) ** i : 1.98 * random.uniform() - 0.99));
  return { x: createColumn(random.normal), y: createColumn(random.normal), sx, sy, rho };
}

function computeChiSquare({ x, y, sx, sy, rho }, slope) {
  const weights = x.map(
    (_, i) => 1 / ((sy[i] - slope * rho[i] * sx[i]) ** 2 + (slope * sx[i]) ** 2 * (1 - rho[i] ** 2)),
  );
  const intercept = computeSum(weights.map((w, i) => w * (y[i] - slope * x[i]))) / computeSum(weights);
  return computeSum(weights.map((w, i) => w * (y[i] - slope * x[i] - intercept) ** 2));
}

const fitScene = ({ x, y, ...errors }) => fitYork({ x, y }, errors);

test("on 500 very noisy sets, no angle of a fine scan does better", () => {
  const slopes = Array.from({ length: 1500 }, (_, k) => Math.tan(((k + 0.5) * Math.PI) / 1500));
  for (let seed = 0; seed < 500; seed++) {
    const data = generateNoisyScene(seed);
    const { slope, error } = fitScene(data);
    expectClose(error, computeChiSquare(data, slope), 1e-9, `S of set ${seed}`);
    expect(error, `set ${seed}`).toBeLessThanOrEqual(
      Math.min(...slopes.map((b) => computeChiSquare(data, b))) * (1 + 1e-9),
    );
  }
});

test("swapping x and y gives the same line", () => {
  for (let seed = 0; seed < 500; seed++) {
    const { x, y, sx, sy, rho } = generateNoisyScene(seed);
    const [plain, swapped] = [fitScene({ x, y, sx, sy, rho }), fitScene({ x: y, y: x, sx: sy, sy: sx, rho })];
    expectClose([1 / swapped.slope, swapped.xIntercept], [plain.slope, plain.intercept], 1e-9, `set ${seed}`);
  }
});

test.each([0.3, 1e-7])("with noise %d, its special cases are the closed-form fits", (noise) => {
  const points = generateNoisyLine({ sx: noise, sy: noise });
  const x = points.x.map((value) => value + 1e9);
  const errors = x.map((_, i) => 1 + (i % 3));
  const weights = errors.map((error) => error ** -2);
  const { y } = points;
  const pairs = [
    [fitScene({ x, y, sx: 0, sy: errors }), fitVertical({ x, y }, { weights }).slope],
    [fitScene({ x, y, sx: errors, sy: 0 }), 1 / fitVertical({ x: y, y: x }, { weights }).slope],
    [fitScene({ x, y, sx: 1e-150, sy: 2e-150 }), fitDeming({ x, y }, { varianceRatio: 4 }).slope],
  ];
  for (const [york, slope] of pairs) expectClose(york.slope, slope, 1e-12);
});

test("exact, horizontal and vertical lines", () => {
  expectClose(fitScene({ x: [1, 2, 4], y: [5, 3, -1], sx: 1, sy: 2 }).slope, -2, 1e-15);
  expect(fitScene({ x: [1, 2, 4], y: [0.1, 0.1, 0.1], sx: 1, sy: 0 })).toMatchObject({
    slope: 0,
    intercept: 0.1,
    error: 0,
  });
  expect(fitScene({ x: [3, 3, 3], y: [1, 2, 4], sx: 1, sy: 1 })).toMatchObject({
    slope: Infinity,
    xIntercept: 3,
  });
  expect(fitScene({ x: [-1, 1, -1, 1], y: [0, 0, 9, 9], sx: 1, sy: 1 })).toMatchObject({ slope: Infinity });
  expectFailure(() => fitScene({ x: [-1, 1, -1, 1], y: [0, 0, 2, 2], sx: 1, sy: 1 }), "no-direction");
});

test("invalid errors are rejected with their index", () => {
  const points = { x: [1, 2, 3], y: [1, 3, 2] };
  expectFailure(() => fitYork(points, { sx: [1, 0, 1], sy: [1, 0, 1] }), "invalid-input", /sy\[1\]/);
  expectFailure(() => fitYork(points, { sx: 1, sy: 1, rho: [0, 0, 1.01] }), "invalid-input", /rho\[2\]/);
  expectFailure(() => fitYork(points, { sx: -1, sy: 1 }), "invalid-input", /sx is -1/);
  expectFailure(() => fitYork(points), "invalid-input", /sy is required/);
});

test("a note reports that the scatter exceeds the stated errors", () => {
  const getNotes = (error) => analyze(generateNoisyLine(), { method: "york", sx: error, sy: error }).notes;
  expect(getNotes(0.3)).toEqual([]);
  expect(getNotes(0.1)).toEqual([expect.stringMatching(/scatter exceeds/)]);
});

test("sy alone gives the weighted vertical fit", () => {
  const { x, y, sy } = generateNoisyScene(11);
  const expected = fitVertical({ x, y }, { weights: sy.map((error) => error ** -2) });
  const { slope, intercept, error } = fitYork({ x, y }, { sy });
  expectClose([slope, intercept, error], [expected.slope, expected.intercept, expected.error], 1e-12);
});

test("through a point, the fit is that of the points and their reflections in it", () => {
  for (let seed = 0; seed < 200; seed++) {
    const { x, y, sx, sy, rho } = generateNoisyScene(seed);
    const expected = fitScene({
      x: [...x, ...x.map((value) => 1 - value)],
      y: [...y, ...y.map((value) => -4 - value)],
      sx: [...sx, ...sx],
      sy: [...sy, ...sy],
      rho: [...rho, ...rho],
    });
    const fit = fitScene({ x, y, sx, sy, rho, through: [0.5, -2] });
    expectClose(
      [fit.slope, fit.error, yAt(fit, 0.5)],
      [expected.slope, expected.error / 2, -2],
      1e-9,
      `seed ${seed}`,
    );
  }
});

test("the squared standardized residuals sum to χ², and have the signs of the residuals", () => {
  for (let seed = 0; seed < 200; seed++) {
    const scene = generateNoisyScene(seed);
    const fit = fitScene(scene);
    const standardized = computeStandardizedResiduals(fit, scene, scene);
    expectClose(Math.hypot(...standardized) ** 2, fit.error, 1e-8, `seed ${seed}`);
    expect(standardized.map(Math.sign)).toEqual([...residuals(fit, scene).map(Math.sign)]);
  }
});
