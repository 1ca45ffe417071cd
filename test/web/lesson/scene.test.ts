import { describe, expect, test } from "vitest";
import { fitRobust } from "../../../src/index.ts";
import { analyzeScene } from "../../../src/web/lesson/state/analysis.ts";
import { MAX_POINTS } from "../../../src/web/lesson/state/presets.ts";
import {
  addPoint,
  createCustomScene,
  createScene,
  DEFAULT_SCENE,
  findFreeId,
  getPositions,
  movePoint,
  removePoint,
  rescaleScene,
  rotateScene,
} from "../../../src/web/lesson/state/scene.ts";

const closeToAll = (point, digits) => point.map((value) => expect.closeTo(value, digits));
const withoutNoise = (dataset) => ({ ...createScene(dataset), noise: 0 });

test("rotation turns edited points about their centroid", () => {
  const edited = movePoint(rotateScene(createScene("outlier"), 40), 3, [-4, 4]);
  const [before, after] = [analyzeScene(edited), analyzeScene(rotateScene(edited, 55))];
  expect(after.moments.centroid).toEqual(closeToAll(before.moments.centroid, 8));
  expect(after.total.fit.angle - before.total.fit.angle).toBeCloseTo(Math.PI / 12, 8);
});

test("moving or deleting a point of a transformed scene does not move the others", () => {
  const scene = rotateScene(rescaleScene(DEFAULT_SCENE, 3), 70);
  const [[x, y], ...others] = getPositions(scene);
  expect(getPositions(movePoint(scene, 0, [4, -3]))).toEqual([closeToAll([x + 4, y - 3], 8), ...others]);
  expect(getPositions(removePoint(scene, 0))).toEqual(others);
});

test.each([0, 17, 63, -140])("at rotation %i a move and its reverse restore the scene", (degrees) => {
  const scene = rotateScene(withoutNoise("noisy"), degrees);
  for (const { id } of scene.points) {
    const moved = movePoint(scene, id, [0, 0.1]);
    expect(getPositions(moved)[id][0]).toBe(getPositions(scene)[id][0]);
    expect(movePoint(moved, id, [0, -0.1])).toEqual(scene);
  }
  expect(fitRobust(getPositions(scene)).n).toBe(20);
});

test("less noise never moves a point placed by hand, and more noise does", () => {
  const scene = movePoint(addPoint(DEFAULT_SCENE, 20, [1, 2]), 0, [0, 1]);
  const getPlaced = (noise) => getPositions({ ...scene, noise }).filter((_, i) => i % 20 === 0);
  expect(getPlaced(0)).toEqual(getPlaced(scene.noise));
  expect(getPlaced(0)[1]).toEqual([1, 2]);
  expect(getPlaced(1)[1]).not.toEqual([1, 2]);
});

test.each([
  ["noisy", 63],
  ["steep", 12],
  ["upright", 180],
])("the %s row without noise is exactly vertical after a rotation by %i°", (dataset, degrees) => {
  const { vertical, total } = analyzeScene(rotateScene(withoutNoise(dataset), degrees));
  expect(vertical.failure.code).toBe("vertical-line");
  expect(total.fit.slope).toBe(Infinity);
});

test("at every rotation a round cloud has no best line, and a row without noise has E = 0", () => {
  for (let degrees = -180; degrees <= 180; degrees++) {
    expect(analyzeScene(rotateScene(createScene("round"), degrees)).total.failure.code).toBe("no-direction");
    expect(analyzeScene(rotateScene(withoutNoise("noisy"), degrees)).total.fit.error).toBe(0);
  }
});

test("a full scene has no free id", () => {
  let scene = DEFAULT_SCENE;
  while (findFreeId(scene.points) !== undefined) scene = addPoint(scene, findFreeId(scene.points), [0, 0]);
  expect(scene.points).toHaveLength(MAX_POINTS);
});

describe.each([
  ["years against counts", [2000, 1], [30000, 4000]],
  ["timestamps", [1.7e9, 60], [20, 0.01]],
  ["tiny values", [0, 1e-12], [0, 3e-12]],
])("custom data of %s", (_, [offsetX, unitX], [offsetY, unitY]) => {
  const positions = getPositions(DEFAULT_SCENE).map(([x, y]) => [offsetX + unitX * x, offsetY + unitY * y]);
  const scene = createCustomScene(positions, ["", ""]);

  test("keeps every digit, also after each slider has returned", () => {
    let edited = { ...scene, noise: 1 };
    for (const degrees of [10, 75, -120, 0]) edited = rotateScene(edited, degrees);
    expect(getPositions({ ...rescaleScene(rescaleScene(edited, 0.032), 1), noise: 0 })).toEqual(positions);
  });

  test.each([0, 30])(
    "at rotation %i, rescaling y changes the total fit and not the vertical fit",
    (degrees) => {
      const balanced = rotateScene(rescaleScene({ ...scene, noise: 0.5 }, unitX / unitY), degrees);
      const [before, after] = [balanced, rescaleScene(balanced, 5 * balanced.yScale)].map(analyzeScene);
      const getSlopeRatio = (method) => after[method].fit.slope / before[method].fit.slope / 5;
      expect(getSlopeRatio("vertical")).toBeCloseTo(1, 7);
      expect(getSlopeRatio("total")).toBeGreaterThan(1.01);
    },
  );
});
