import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { fitVertical, residuals } from "../../src/index.ts";
import { selectInliers } from "../../src/robust/select-inliers.ts";
import { createMeasurements, MEASUREMENTS, scoreSelection } from "../support/measurements.ts";
import {
  computeRms,
  createArray,
  createNoisyLine,
  createPermutation,
  listOutliers,
  permute,
} from "../support/noisy-lines.ts";
import { createLargeScene, createRegressionScenes } from "../support/scenes.ts";

const select = ({ x, y }, options = {}) =>
  selectInliers({ x: Float64Array.from(x), y: Float64Array.from(y) }, { method: "robust", ...options });
const findOutliers = (points, options) => listOutliers({ inliers: select(points, options) });

const scenesByName = Map.groupBy(createArray(30, createRegressionScenes).flat(), ({ name }) => name);

test.each([...scenesByName])("%s keeps its good points, and the slope of their fit", (_, scenes) => {
  const masks = new Map(scenes.map((scene) => [scene, select(scene)]));
  const { excludedPercent, keptPercent } = scoreSelection(scenes, (scene) => masks.get(scene));
  expect(excludedPercent).toBeLessThan(1);
  expect(keptPercent).toBe(0);
  const computeError = (getWeights) =>
    computeRms(scenes.map((scene) => fitVertical(scene, { weights: getWeights(scene) }).slope - scene.slope));
  expect(computeError((scene) => masks.get(scene))).toBeLessThan(
    1.2 * computeError(({ labels }) => labels.map((label) => label + 1)),
  );
});

test.each(Object.keys(MEASUREMENTS))("%s: gross errors are excluded, and under 2% of good points", (name) => {
  for (const [pointCount, outlierCount, seedCount] of [
    [14, 0, 40],
    [60, 6, 30],
    [400, 40, 3],
  ]) {
    const scenes = createArray(seedCount, (seed) => createMeasurements(name, pointCount, outlierCount, seed));
    const { excludedPercent, keptPercent } = scoreSelection(scenes, select);
    expect(excludedPercent, `${pointCount} points`).toBeLessThan(2);
    expect(keptPercent, `${pointCount} points`).toBeLessThan(15);
  }
});

test("one count among zeros is a reading, not an outlier", () => {
  expect(findOutliers({ x: createArray(12, Math.sqrt), y: createArray(12, (i) => Number(i === 9)) })).toEqual(
    [],
  );
});

test("only a method that can fit a vertical line selects one", () => {
  const points = { x: [...createArray(10, () => 8), 19], y: [...createArray(10, Math.sqrt), 12] };
  expect(findOutliers(points, { method: "total" })).toEqual([10]);
  expect(findOutliers(points, { method: "vertical" })).toEqual([]);
});

test.each([undefined, 2.5])("the row order does not matter, with a threshold of %s σ", (multiple) => {
  for (const pointCount of [100, 1000, 10_000]) {
    const scene = createLargeScene(pointCount, 1);
    const options = { threshold: multiple && multiple * scene.sigma };
    const order = createPermutation(pointCount);
    expect([...select({ x: permute(scene.x, order), y: permute(scene.y, order) }, options)]).toEqual(
      permute(select(scene, options), order),
    );
  }
});

test("a table that is repeated has the outliers of one copy", () => {
  for (let seed = 0; seed < 30; seed++) {
    const { x, y } = createNoisyLine({ n: 7, seed });
    expect(select({ x: [...x, ...x, ...x], y: [...y, ...y, ...y] }).slice(0, 7)).toEqual(select({ x, y }));
  }
});

describe("options", () => {
  const points = createNoisyLine({ n: 30, design: "even" });
  points.y[5] += 3;
  points.y[20] += 3;
  const createColumn = (value, exceptions = {}) =>
    Float64Array.from(points.x, (_, i) => exceptions[i] ?? value);

  test("a light point may be further off, and one of weight 0 is not an inlier", () => {
    expect(findOutliers(points, { weights: createColumn(100, { 5: 0.1, 7: 0 }) })).toEqual([7, 20]);
  });

  test("a point within its stated errors is an inlier", () => {
    const findYorkOutliers = (sx, sy) =>
      findOutliers(points, { method: "york", statedErrors: { sx, sy, rho: createColumn(0) } });
    expect(findYorkOutliers(createColumn(0, { 5: 3 }), createColumn(0.1))).toEqual([20]);
    expect(findYorkOutliers(createColumn(0), createColumn(2))).toEqual([]);
  });

  test.each([undefined, 0.01])("`through` decides between two lines, with a threshold of %s", (threshold) => {
    const x = createArray(40, (i) => 1 + Math.sqrt(i));
    const y = x.map((value, i) => (i % 5 < 2 ? 3 * value : 30 - value));
    expect([...select({ x, y }, { threshold, through: [0, 0] })]).toEqual(x.map((_, i) => Number(i % 5 < 2)));
  });

  test("for a vertical fit, the threshold is a distance in y", () => {
    const steep = { x: points.x, y: points.y.map((value) => 1000 * value) };
    const inliers = select(steep, { method: "vertical", threshold: 150 });
    const distances = residuals(fitVertical(steep, { weights: inliers }), steep);
    expect(inliers).toEqual(Uint8Array.from(distances, (distance) => Math.abs(distance) <= 150));
    expect([inliers[5], inliers[20]]).toEqual([0, 0]);
  });
});

test("outliers on one side of the line, at one end, are not growing noise", () => {
  const random = createRandom(1);
  const x = createArray(130, (i) => (i < 100 ? 0 : 10) + 10 * random.uniform());
  const y = x.map((value, i) => value + (i < 100 ? 0.1 * random.normal() : 1 + 1.5 * random.uniform()));
  expect(findOutliers({ x, y })).toEqual(createArray(30, (i) => 100 + i));
});

test("the tail of a strongly skewed x without a trend is mostly kept", () => {
  const scenes = createArray(30, (seed) => {
    const { x, y } = createNoisyLine({ n: 40, seed, design: "log-normal", slope: 0, noise: 1 });
    return { x: x.map((value) => value ** 1.5), y, labels: x.map(() => 0) };
  });
  expect(scoreSelection(scenes, select).excludedPercent).toBeLessThan(4);
});

test("a few blanks and gross errors never give a vertical line", () => {
  for (let seed = 0; seed < 60; seed++) {
    const scene = createMeasurements("quiet blanks", 20, 2, seed);
    const inliers = select(scene);
    expect(new Set(scene.x.filter((_, i) => inliers[i])).size).toBeGreaterThan(1);
  }
});
