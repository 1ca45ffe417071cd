import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { fitRobust, fitTotal, residuals } from "../../src/index.ts";
import {
  computePassRate,
  createArray,
  createNoisyLine,
  createSegment,
  DESIGNS,
  listOutliers,
} from "../support/noisy-lines.ts";
import { toPairs } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { computeAngleError, createLargeScene, createSingleLineScenes } from "../support/scenes.ts";

const scenes = createArray(5, createSingleLineScenes).flat();
const createLineWithOutlier = (n = 12) => {
  const points = createNoisyLine({ n });
  points.y[3] += 8;
  return points;
};

describe("among many outliers", () => {
  test("finds the line at any angle, and fits exactly the points in its mask", () => {
    for (const scene of scenes) {
      const fit = fitRobust(scene);
      expect(computeAngleError(fit, scene.lines[0]), scene.name).toBeLessThan(0.4);
      expectClose(fit.sigma, scene.sigma, 0.2, scene.name);
      const refit = fitTotal(scene, { weights: fit.inliers });
      expectClose([fit.angle, ...fit.centroid, fit.n], [refit.angle, ...refit.centroid, refit.n], 1e-9);
    }
  });

  test("finds a line in a narrow band of clutter", () => {
    const random = createRandom(2);
    const points = createNoisyLine({ n: 300, slope: 2, noise: 0.02 });
    for (let i = 0; i < 210; i++) points.y[i] += 2 * random.uniform() - 0.7;
    expectClose(fitRobust(points).intercept, 1, 0.01);
  });

  test.each([undefined, 2.5])("handles 100,000 sorted points, with a threshold of %s σ", (multiple) => {
    const scene = createLargeScene(1e5, 1);
    const sorted = toPairs(scene).sort((p, q) => p[0] - q[0]);
    const fit = fitRobust(sorted, { threshold: multiple && multiple * scene.sigma });
    expect(computeAngleError(fit, scene.lines[0])).toBeLessThan(0.02);
    expectClose(fit.n, 5e4, 0.03);
  });

  test("finds the one outlier among a million points", () => {
    expect(listOutliers(fitRobust(createLineWithOutlier(1e6)))).toEqual([3]);
  });
});

describe.each([5, 6, 8, 12, 20])("among %i points", (n) => {
  test.each([
    ["in y", "y", 2, 7],
    ["in x", "x", 2, -14],
    ["at the end of the line", "y", n - 1, -7],
    ["a billion away", "y", 0, 1e9],
  ])("excludes one outlier %s", (_, axis, row, shift) => {
    const solved = computePassRate(100, (seed) => {
      const points = createNoisyLine({ n, seed, design: "even" });
      points[axis][row] += shift;
      return listOutliers(fitRobust(points)).join() === `${row}`;
    });
    expect(solved).toBeGreaterThanOrEqual(0.95);
  });

  test("rarely excludes a point of a clean line", () => {
    expect(
      computePassRate(200, (seed) => fitRobust(createNoisyLine({ n, seed })).n === n),
    ).toBeGreaterThanOrEqual(0.95);
  });
});

describe.each(Object.keys(DESIGNS))("with %s x and no outliers", (design) => {
  test.each([0.2, 3])("is within a standard error of fitTotal at noise %f", (noise) => {
    for (const n of [30, 300]) {
      const agreed = computePassRate(20, (seed) => {
        const points = createNoisyLine({ n, seed, design, noise });
        const { angle, eigenvalues } = fitTotal(points);
        const [along, across] = eigenvalues;
        return (
          Math.abs(Math.sin(fitRobust(points).angle - angle)) <
          Math.sqrt((along * across) / (n - 2)) / (along - across)
        );
      });
      expect(agreed).toBeGreaterThanOrEqual(0.9);
    }
  });
});

describe("typical data", () => {
  test.each([0, 27, 90])("marks an outlier beside a noisy line at %i°", (degrees) => {
    const outlier = createSegment({ n: 2, degrees: degrees + 90, noise: 0 })[0];
    const marked = computePassRate(50, (seed) => {
      return (
        listOutliers(fitRobust([...createSegment({ n: 20, seed, degrees, noise: 0.25 }), outlier])).join() ===
        "20"
      );
    });
    expect(marked).toBeGreaterThanOrEqual(0.95);
  });

  test.each([
    ["sloped", (i) => [i, 2 * i + 1], { slope: 2, intercept: 1 }],
    ["horizontal", (i) => [i, 5], { slope: 0, intercept: 5 }],
    ["vertical", (i) => [1.5, i], { slope: Infinity, xIntercept: 1.5 }],
  ])("recovers a noiseless %s line exactly", (_, createPoint, line) => {
    for (const outliers of [[], [[7, 50]], createArray(3, (i) => [20 + 3 * i * i, -40 - i])]) {
      const fit = fitRobust([...createArray(10, createPoint), ...outliers]);
      expect(fit).toMatchObject({ ...line, n: 10, sigma: 0 });
    }
  });

  test("keeps every point of a line that only floating point has bent", () => {
    for (const round of [Number, Math.fround]) {
      expect(fitRobust(createArray(200, (i) => [round(0.1 * i), round(0.07 * i + 0.3)])).n).toBe(200);
    }
  });

  test.each([0.02, 0.37, 0.5, 1, 3])(
    "does not take one row of the pixels of slope %f for the line",
    (slope) => {
      const random = createRandom(3);
      const pixels = createArray(200, (i) => [i, Math.round(slope * i + 0.4 * random.normal())]);
      expect(listOutliers(fitRobust([...pixels, [20, 150], [180, -90]]))).toEqual([200, 201]);
    },
  );

  test("keeps decimals that are one step off an exact line", () => {
    const points = createArray(12, (i) => [i / 10, (i + [0, 0, 1, 0, 0, -1][i % 6]) / 10]);
    expect(fitRobust(points).n).toBe(12);
  });

  test("does not take repeats of a point for evidence", () => {
    const pairs = toPairs(createLineWithOutlier());
    const fit = fitRobust([...pairs, ...createArray(40, () => pairs[0]), ...createArray(40, () => pairs[3])]);
    expect(listOutliers(fit)).toEqual([3, ...createArray(40, (i) => 52 + i)]);
  });

  test("keeps most of a heavy-tailed line", () => {
    const random = createRandom(4);
    const student = () => random.normal() / Math.hypot(random.normal(), random.normal(), random.normal());
    const fit = fitRobust(createArray(500, (i) => [i / 50, i / 50 + 0.3 * student()]));
    expect(fit.n).toBeGreaterThan(470);
    expectClose(fit.slope, 1, 0.01);
  });

  test.each([2, 3])("fits all of %i points", (n) => {
    const points = createNoisyLine({ n, noise: 1 });
    expect(fitRobust(points)).toMatchObject(fitTotal(points));
  });
});

describe("units", () => {
  test.each([
    [6e4, 1.7e12, 1],
    [1e-3, 0, 1e5],
    [1e200, 0, 1e200],
    [1e-200, 0, 1e-200],
    [1e150, 0, 1e-150],
  ])("x·%d + %d and y·%d have the same inliers", (scaleX, shiftX, scaleY) => {
    for (const { x, y } of [createLineWithOutlier(), createLineWithOutlier(5000), ...scenes.slice(0, 7)]) {
      const fit = fitRobust({ x: x.map((v) => v * scaleX + shiftX), y: y.map((v) => v * scaleY) });
      expect(fit.inliers).toEqual(fitRobust({ x, y }).inliers);
    }
  });

  test.each([1e200, 1e-200])("σ survives a scale of %d", (scale) => {
    const pairs = toPairs(createLineWithOutlier());
    expectClose(
      fitRobust(pairs.map((pair) => pair.map((v) => v * scale))).sigma,
      fitRobust(pairs).sigma * scale,
      1e-9,
    );
  });

  test("the largest number, as a marker for a missing value, is an outlier like any other", () => {
    const points = createLineWithOutlier();
    points.y[7] = Number.MAX_VALUE;
    expect(listOutliers(fitRobust(points))).toEqual([3, 7]);
  });
});

describe("with a threshold", () => {
  test("the inliers are exactly the points within it of the line returned", () => {
    for (const scene of scenes) {
      const threshold = 2.5 * scene.sigma;
      const fit = fitRobust(scene, { threshold });
      const distances = residuals(fit, scene, { kind: "perpendicular" });
      expect(fit.inliers).toEqual(Uint8Array.from(distances, (distance) => Math.abs(distance) <= threshold));
      expect(computeAngleError(fit, scene.lines[0]), scene.name).toBeLessThan(0.5);
    }
  });

  test("a very large one gives fitTotal", () => {
    expect(fitRobust(createLineWithOutlier(), { threshold: 1e300 })).toMatchObject(
      fitTotal(createLineWithOutlier()),
    );
  });
});

describe("the call", () => {
  test("reads rows through accessors, and repeats its answer", () => {
    const [scene] = scenes.slice(4);
    const rows = toPairs(scene).map(([time, value]) => ({ time, value }));
    expect(fitRobust(rows, { x: (row) => row.time, y: (row) => row.value })).toEqual(fitRobust(scene));
  });

  test("names the invalid input", () => {
    expectFailure(() => fitRobust([[1, 2]]), "too-few-points");
    expectFailure(() => fitRobust(createLineWithOutlier(), { threshold: 0 }), "invalid-input", /threshold/);
    expectFailure(() => fitRobust(createLineWithOutlier(), { seed: 0.5 }), "invalid-input", /seed/);
    expectFailure(() => fitRobust(createLineWithOutlier(), { count: 2 }), "invalid-input", /count/);
    expectFailure(() => fitRobust({ x: [1, NaN], y: [1, 2] }), "invalid-input", /x\[1\]/);
    for (const threshold of [undefined, 1]) {
      expectFailure(
        () =>
          fitRobust(
            createArray(9, () => [1, 2]),
            { threshold },
          ),
        "no-direction",
      );
    }
  });
});

test("skipped rows keep their indices in the mask", () => {
  const { x, y } = createLineWithOutlier();
  const fit = fitRobust({ x, y: y.with(1, null) }, { missing: "skip" });
  expect(listOutliers(fit)).toEqual([1, 3]);
  expect(fit).toMatchObject({ n: 10, skippedCount: 1 });
});

test("clutter beyond the ends of a line is excluded", () => {
  const random = createRandom(1);
  const line = createSegment({ n: 300, degrees: 20, length: 4, noise: 0.05 });
  const points = [...line, ...createArray(700, () => [12 * random.uniform() - 6, 6 * random.uniform() - 3])];
  const { inliers } = fitRobust(points);
  expect(points.filter(([x], i) => inliers[i] && Math.abs(x) > 3)).toEqual([]);
});

test("clutter that fans out is not taken for growing noise", () => {
  const random = createRandom(1);
  const points = createArray(1000, (i) => {
    const x = 10 * random.uniform();
    return [x, i < 200 ? x + 0.03 * random.normal() : x + (1 + x) * (2 * random.uniform() - 1)];
  });
  expectClose(fitRobust(points).sigma, 0.03 / Math.SQRT2, 0.3);
});

test.each([
  ["a compact cluster", (random) => [20 + random.normal(), 2 + 0.02 * random.normal()]],
  ["clutter on one side", (random) => [5 + 20 * random.uniform(), 8 * random.uniform() - 4]],
])("a noisy vertical line is found beside %s", (_, sampleOutlier) => {
  const random = createRandom(1);
  const points = [
    ...createSegment({ n: 70, degrees: 90, noise: 0.02 }),
    ...createArray(30, () => sampleOutlier(random)),
  ];
  expect(listOutliers(fitRobust(points))).toEqual(createArray(30, (i) => 70 + i));
});
