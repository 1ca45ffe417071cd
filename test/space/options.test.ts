import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { computeResidualsND, fitLineND, fitPlane } from "../../src/index.ts";
import { computeRms, createArray, createPermutation, listOutliers, permute } from "../support/noisy-lines.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { computeNormalError, createPlaneScenes } from "../support/scenes.ts";

const EXCLUDE = { outliers: "exclude" } as const;
const rows = createPlaneScenes(0)[0].points.slice(0, 40);
const [x, y, z] = [0, 1, 2].map((axis) => rows.map((row) => row[axis]));

describe.each([fitPlane, fitLineND])("%o", (fit) => {
  test("reads columns, fields, accessors and iterables", () => {
    const records = rows.map(([east, north, up]) => ({ east, north, up }));
    for (const result of [
      fit({ x, y, z }),
      fit(rows.map(([x, y, z]) => ({ x, y, z }))),
      fit(records, { x: "east", y: "north", z: (record) => record.up }),
      fit(rows, { z }),
      fit(rows.values()),
    ]) {
      expect(result).toEqual(fit(rows));
    }
  });

  test.each([3, 4])("in %i dimensions, an integer weight repeats a point", (dimension) => {
    const points = rows.map((row, i) => [...row, i % 7].slice(0, dimension));
    const expected = fit(points.flatMap((row, i) => createArray(i % 3, () => row)));
    for (const scale of [1, 1e-200, 1e200]) {
      const weighted = fit(points, { weights: (_, i) => scale * (i % 3) });
      expectClose(
        Object.values({ ...weighted, error: weighted.error / scale }),
        Object.values(expected),
        1e-10,
      );
    }
  });

  test("skips missing values, and keeps the input's indices", () => {
    const points = [[1, null, 3], null, ...rows, [NaN, 1, 1]];
    expect(fit(points, { missing: "skip" })).toEqual({ ...fit(rows), skippedCount: 3 });
    expect([...fit(points, { ...EXCLUDE, missing: "skip" }).inliers]).toEqual([
      0,
      0,
      ...fit(rows, EXCLUDE).inliers,
      0,
    ]);
    expectFailure(() => fit(points), "invalid-input", /points\[0\]\[1\].*missing/);
  });

  test("names an invalid option", () => {
    expectFailure(() => fit(rows, { weight: x }), "invalid-input", /no option "weight"/);
    expectFailure(() => fit(rows, { threshold: 1 }), "invalid-input", /threshold/);
    expectFailure(() => fit(rows, { ...EXCLUDE, seed: 2 ** 32 }), "invalid-input", /seed/);
    expectFailure(() => fit({ x, y, height: z }), "invalid-input", /^z/);
    expectFailure(() => fit([], EXCLUDE), "too-few-points");
  });

  test("with a threshold, the inliers are exactly the points within it", () => {
    const { points } = createPlaneScenes(1)[1];
    const result = fit(points, { ...EXCLUDE, threshold: 0.2 });
    expect(result.inliers).toEqual(
      Uint8Array.from(computeResidualsND(result, points), (distance) => Math.abs(distance) <= 0.2),
    );
  });
});

test("a value that only the full pass reads sets the unit, or is refused", () => {
  const points = createArray(3000, (i) => [i % 50, Math.floor(i / 50), 0]);
  expect(fitLineND(points.with(1, [0, 0, 1e200])).direction[2]).toBe(1);
  expectFailure(() => fitPlane(points.with(2000, [0, 0, Infinity])), "invalid-input", /points\[2000\]\[2\]/);
});

describe("outliers", () => {
  test.each([0, 1, 2])("plane scene %i has the accuracy of its true inliers", (kind) => {
    const scenes = createArray(20, (seed) => createPlaneScenes(seed)[kind]);
    const computeError = (getOptions) =>
      computeRms(scenes.map((scene) => computeNormalError(fitPlane(scene.points, getOptions(scene)), scene)));
    expect(computeError(() => EXCLUDE)).toBeLessThan(
      1.2 * computeError(({ labels }) => ({ weights: labels.map((label) => label + 1) })),
    );
  });

  test("the result is the fit of its inliers, in any row order", () => {
    const { points } = createPlaneScenes(0)[2];
    const { inliers, n, sigma, ...plane } = fitPlane(points, EXCLUDE);
    expect(plane).toEqual(fitPlane(points.filter((_, i) => inliers[i])));
    expectClose(sigma, Math.sqrt(plane.error / (n - 3)), 1e-12);
    const order = createPermutation(points.length);
    expect([...fitPlane(permute(points, order), EXCLUDE).inliers]).toEqual(permute(inliers, order));
  });

  test.each([3, 20])("a line in %i dimensions, with 60% outliers among 3,000 points", (dimension) => {
    const random = createRandom(1);
    const points = createArray(3000, (i) => {
      const t = random.uniform();
      return createArray(dimension, () => (i < 1200 ? t + 0.003 * random.normal() : random.uniform()));
    });
    const { direction, n } = fitLineND(points, EXCLUDE);
    expectClose(
      direction,
      createArray(dimension, () => dimension ** -0.5),
      0.002,
    );
    expectClose(n, 1200, 0.02);
  });

  test.each([
    ["tilted", (u, v, noise) => 0.5 * u + 0.3 * v + 0.001 * noise],
    ["horizontal and rounded", (_u, _v, noise) => Math.round(0.4 * noise) / 100],
    ["exact", (u, v) => (u + v) / 100],
  ])("a %s surface on a grid loses only its spike", (_, computeHeight) => {
    const random = createRandom(1);
    const points = createArray(200, (i) => [
      i % 5,
      Math.floor(i / 5),
      computeHeight(i % 5, Math.floor(i / 5), random.normal()),
    ]);
    points[77][2] += 0.1;
    expect(listOutliers(fitPlane(points, EXCLUDE))).toEqual([77]);
  });

  test("a plane in too many dimensions is refused", () => {
    expectFailure(
      () =>
        fitPlane(
          createArray(20, (i) => createArray(9, (j) => Math.sin(i * j))),
          EXCLUDE,
        ),
      "invalid-input",
      /8 dimensions/,
    );
  });
});

test("residuals are signed for a plane, and distances for a line", () => {
  const points = [
    [3, 4, 5],
    [1, null, 0],
    [0, 0, -1],
  ];
  const options = { missing: "skip" } as const;
  expect([...computeResidualsND({ centroid: [0, 0, 2], normal: [0, 0, 1] }, points, options)]).toEqual([
    3,
    NaN,
    -3,
  ]);
  expect([...computeResidualsND({ centroid: [0, 0, 2], direction: [0, 0, 1] }, points, options)]).toEqual([
    5,
    NaN,
    0,
  ]);
  expectFailure(() => computeResidualsND(fitPlane(rows), [[1, 2]]), "invalid-input", /dimension/);
  expectFailure(() => computeResidualsND({}, rows), "invalid-input", /fitPlane/);
});
