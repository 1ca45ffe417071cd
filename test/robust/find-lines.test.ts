import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { findLines, fitTotal, foot, residuals } from "../../src/index.ts";
import { BUILDINGS, simulateScans } from "../support/laser-scans.ts";
import {
  computePassRate,
  createArray,
  createNoisyLine,
  createPermutation,
  createSegment,
  DESIGNS,
  permute,
} from "../support/noisy-lines.ts";
import { toPairs } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import {
  computeMisclassification,
  createEmptyScenes,
  createLargeScene,
  createMultiLineScenes,
  scoreScans,
} from "../support/scenes.ts";

const seeds = createArray(10, createMultiLineScenes);
const getScene = (name, seed = 0) => seeds[seed].find((scene) => scene.name === name);
const findLineSizes = (points, options) => findLines(points, options).lines.map(({ n }) => n);

describe("scenes", () => {
  test.each(
    Object.entries({
      "one-line": 1,
      noise: 0,
      "two-short": 3.5,
      cross: 3.5,
      parallel: 2.5,
      stair4: 4.5,
      star5: 7.5,
      star11: 13.5,
      room: 2.5,
    }),
  )("%s has the right count, and at most %f in 100 points mislabelled", (name, limit) => {
    let misclassified = 0;
    for (const seed of seeds.keys()) {
      const scene = getScene(name, seed);
      const { lines, labels } = findLines(scene);
      expect(lines).toHaveLength(scene.lines.length);
      misclassified += computeMisclassification(scene.labels, labels);
    }
    expect((100 * misclassified) / seeds.length).toBeLessThanOrEqual(limit);
  });

  test("each line is the fit of its own points, ends at their feet, and comes in order of size", () => {
    const scene = getScene("room");
    const { lines, labels } = findLines(scene);
    lines.forEach((line, label) => {
      const own = toPairs(scene).filter((_, i) => labels[i] === label);
      expect(line).toMatchObject(fitTotal(own));
      const feet = own.map((point) => foot(line, point)).sort((p, q) => p[0] - q[0]);
      expectClose(line.ends, [feet[0], feet.at(-1)], 1e-9);
      expectClose(line.sigma, scene.sigma, 0.4);
      expect(line.n).toBeLessThanOrEqual(lines[label - 1]?.n ?? Infinity);
    });
  });

  test("100,000 points give no more lines than they hold", () => {
    const scene = createLargeScene(1e5, 11);
    const { lines, labels } = findLines(scene);
    expect(lines).toHaveLength(11);
    expect(computeMisclassification(scene.labels, labels)).toBeLessThan(0.135);
  });
});

describe("one line is not split", () => {
  test.each(Object.keys(DESIGNS))("with %s x", (design) => {
    for (const [n, slope] of [
      [40, 1],
      [200, 0],
      [1000, 1],
    ]) {
      const sizes = findLineSizes(createNoisyLine({ n, design, slope }));
      expect(sizes).toHaveLength(1);
      expect(sizes[0]).toBeGreaterThanOrEqual(0.98 * n);
    }
  });

  test.each([0, 0.02, 0.5, 1, 3])("as pixels of slope %f", (slope) => {
    const random = createRandom(1);
    for (const noise of [0, 0.4, 1]) {
      expect(
        findLineSizes(createArray(200, (i) => [i, Math.round(slope * i + noise * random.normal())])),
      ).toHaveLength(1);
    }
  });

  test.each([2, 3, 5])("with only %i points", (n) => {
    expect(findLineSizes(createSegment({ n, degrees: 30, noise: 0.1 }))).toEqual([n]);
  });

  test("with every point repeated, and one far away", () => {
    const line = createSegment({ n: 20, degrees: 30, noise: 0.1 });
    expect(findLineSizes([...line, ...line, ...line, [1e9, 3]])).toEqual([60]);
  });
});

describe("several lines are separated", () => {
  test.each([0, 0.1, 0.15])("two short clusters with noise %f", (noise) => {
    const found = computePassRate(40, (seed) => {
      const first = createSegment({ n: 10, seed, center: [-2.6, -2], degrees: -25, length: 3.4, noise });
      const second = createSegment({
        n: 10,
        seed: -seed,
        center: [2.8, 2.2],
        degrees: 105,
        length: 3.4,
        noise,
      });
      return findLineSizes([...first, ...second]).length === 2;
    });
    expect(found).toBeGreaterThanOrEqual(0.95);
  });

  test("three close parallels, and a shallow cross", () => {
    const parallels = [0, 1, 2].flatMap((i) =>
      createSegment({ n: 40, seed: i, center: [0, 0.3 * i], degrees: 0, noise: 0.03 }),
    );
    expect(findLineSizes(parallels)).toEqual([40, 40, 40]);
    expect(
      findLineSizes(
        [0, 8].flatMap((degrees) => createSegment({ n: 50, seed: degrees, degrees, noise: 0.03 })),
      ),
    ).toHaveLength(2);
  });

  test("a few integers that lie exactly on lines", () => {
    expect(findLineSizes(createArray(20, (i) => [i >> 1, 5 * (i % 2)]))).toEqual([10, 10]);
    const square = createArray(8, (t) => [
      [t, 0],
      [8, t],
      [8 - t, 8],
      [0, 8 - t],
    ]);
    expect(findLineSizes(square.flat())).toHaveLength(4);
  });

  test("the flat and the rising part of a time series", () => {
    const random = createRandom(1);
    const series = createArray(100, (i) => [
      1.7e12 + 6e4 * i,
      Math.max(0, i - 60) / 50 + 0.01 * random.normal(),
    ]);
    const [flat, rising] = findLines(series).lines;
    expect(Math.abs(flat.slope / rising.slope)).toBeLessThan(0.02);
    expectClose(rising.slope, 1 / 50 / 6e4, 0.03);
  });

  test.each([1e200, 1e-200])("at a scale of %d", (scale) => {
    const { x, y } = getScene("cross");
    const { labels } = findLines({ x: x.map((v) => v * scale), y: y.map((v) => v * scale) });
    expect(labels).toEqual(findLines({ x, y }).labels);
  });
});

test.each([
  ["a round Gaussian cloud", (random) => random.normal()],
  ["random pixels", (random) => random.below(30)],
  ["one repeated point", () => 1],
])("there is no line in %s", (_, draw) => {
  const random = createRandom(1);
  for (const n of [30, 300, 3000]) {
    expect(findLines(createArray(n, () => [draw(random), draw(random)]))).toEqual({
      lines: [],
      labels: new Int32Array(n).fill(-1),
    });
  }
});

describe("options", () => {
  test.each([1, 2, 3, 4])("count %i gives that many lines", (count) => {
    expect(findLineSizes(getScene("cross"), { count })).toHaveLength(count);
  });

  test("a count beyond what the points can hold gives fewer", () => {
    expect(findLineSizes(getScene("two-short"), { count: 1e9 }).length).toBeLessThanOrEqual(5);
  });

  test("a threshold bounds every labelled point's distance from its line", () => {
    const scene = getScene("star5");
    const threshold = 2.5 * scene.sigma;
    const { lines, labels } = findLines(scene, { threshold });
    expect(lines).toHaveLength(5);
    expect(computeMisclassification(scene.labels, labels)).toBeLessThan(0.09);
    lines.forEach((line, label) => {
      const distances = residuals(line, scene, { kind: "perpendicular" }).filter(
        (_, i) => labels[i] === label,
      );
      expect(Math.max(...distances.map(Math.abs))).toBeLessThanOrEqual(threshold);
    });
  });

  test("invalid values are named", () => {
    const scene = getScene("two-short");
    for (const [name, value] of [
      ["count", 0],
      ["count", 1.5],
      ["threshold", -1],
      ["seed", "1"],
      ["weights", []],
    ]) {
      expectFailure(() => findLines(scene, { [name]: value }), "invalid-input", new RegExp(name));
    }
    expectFailure(() => findLines([[1, 2]]), "too-few-points");
  });
});

test.each([0, 1, 2])("empty scene %i has no line in 98% of sets", (kind) => {
  expect(
    computePassRate(50, (seed) => findLineSizes(createEmptyScenes(seed)[kind]).length === 0),
  ).toBeGreaterThanOrEqual(0.98);
});

test.each(Object.entries(BUILDINGS))(
  "simulated laser scans of %s are explained by thin lines",
  (_, building) => {
    const { explainedShare, linesPerScan, wideScanCount } = scoreScans(
      simulateScans(building, 40, 1),
      findLines,
    );
    expect(explainedShare).toBeGreaterThan(0.8);
    expect(linesPerScan).toBeLessThan(14);
    expect(wideScanCount).toBeLessThanOrEqual(1);
  },
);

test.each([4, 10, 1e4])("a line that is %i times as noisy as another is found too", (ratio) => {
  const rate = computePassRate(20, (seed) => {
    const quiet = createSegment({ n: 40, seed, center: [0, 3], degrees: 10, noise: 0.15 / ratio });
    const sizes = findLineSizes([
      ...quiet,
      ...createSegment({ n: 40, seed: -seed, degrees: -20, noise: 0.15 }),
    ]);
    return sizes.length === 2 && sizes[1] >= 39;
  });
  expect(rate).toBeGreaterThanOrEqual(0.9);
});

test("the steps of a fine staircase are separate lines", () => {
  const createStep = (i) =>
    createSegment({ n: 20, seed: i, center: [i, i / 2], degrees: 0, length: 1, noise: 0.02 });
  expect(findLineSizes(createArray(8, createStep).flat())).toHaveLength(8);
});

test.each([4, 5, 6])("%i exactly collinear points and an outlier are one line", (n) => {
  expect(findLineSizes([...createArray(n, (i) => [i, 2 * i]), [1, 9]])).toEqual([n]);
});

test.each([600, 10_000])("the labels of %i points do not depend on the row order", (pointCount) => {
  const { x, y } = createLargeScene(pointCount, 5);
  const order = createPermutation(pointCount);
  expect([...findLines({ x: permute(x, order), y: permute(y, order) }).labels]).toEqual(
    permute(findLines({ x, y }).labels, order),
  );
});

test.each([1, 2, 5])("count %i is met among uniform points, and on one exact line", (count) => {
  for (let seed = 0; seed < 10; seed++) {
    const random = createRandom(seed);
    expect(
      findLineSizes(
        createArray(30, () => [random.uniform(), random.uniform()]),
        { count },
      ),
    ).toHaveLength(count);
  }
  expect(
    findLineSizes(
      createArray(30, (i) => [i, 2 * i]),
      { count },
    ),
  ).toHaveLength(count);
});

describe("maxGap", () => {
  const wall = createSegment({ n: 101, degrees: 30, length: 10, noise: 0.01 }).filter(
    (_, i) => i < 40 || (i >= 50 && i < 80) || i === 100,
  );

  test("ends a wall at a door, and unlabels an isolated point", () => {
    expect(findLineSizes(wall)).toEqual([71]);
    expect(findLineSizes(wall, { maxGap: 1.5 })).toEqual([70]);
    expect(findLineSizes(wall, { maxGap: 0.5 })).toEqual([40, 30]);
  });

  test("applies before count", () => {
    expect(findLineSizes(wall, { maxGap: 0.5, count: 1 })).toEqual([40]);
    expect(findLineSizes(wall, { maxGap: 0.5, count: 2 })).toEqual([40, 30]);
    expect(findLineSizes(wall, { maxGap: 0.5, count: 3 })).toHaveLength(3);
  });

  test("allows a gap of exactly its value", () => {
    expect(
      findLineSizes(
        createArray(20, (i) => [i / 10, 3]),
        { maxGap: 0.1 },
      ),
    ).toEqual([20]);
  });
});

test("skipped rows keep their indices, with the label −1", () => {
  const rows = createArray(6, (i) => ({ time: i, value: i === 2 ? null : 3 * i }));
  expect(findLines(rows, { x: "time", y: "value", missing: "skip" })).toMatchObject({
    labels: Int32Array.of(0, 0, -1, 0, 0, 0),
    skippedCount: 1,
  });
});

test.each([5, 7, 12, 1000])("a line that is %i times as noisy as three others keeps its points", (ratio) => {
  const createLine = (i) =>
    createSegment({
      n: 300,
      seed: i,
      center: [0, 2 * i],
      degrees: 5 * i,
      noise: i < 3 ? 0.1 / ratio : 0.1,
    });
  const random = createRandom(1);
  const clutter = createArray(300, () => [10 * random.uniform() - 5, 10 * random.uniform() - 2]);
  const { lines } = findLines([...createArray(4, createLine).flat(), ...clutter]);
  expect(lines).toHaveLength(4);
  expectClose(lines[0].sigma + lines[1].sigma + lines[2].sigma + lines[3].sigma, 0.1 + 0.3 / ratio, 0.1);
});

test("a strip of a dense patch is not a line", () => {
  const random = createRandom(1);
  const createPatch = (x) => createArray(300, () => [x + 0.5 * random.uniform(), 2 + 0.5 * random.uniform()]);
  expect(
    findLineSizes([
      ...createSegment({ n: 300, degrees: 0, noise: 0.005 }),
      ...createPatch(-4),
      ...createPatch(4),
    ]),
  ).toEqual([300]);
});

test("pieces of furniture at the noise limit are not joined into a wide line", () => {
  const file = simulateScans(BUILDINGS.halls, 75, 1000);
  expect(scoreScans({ ...file, ranges: [file.ranges[66], file.ranges[74]] }, findLines).wideScanCount).toBe(
    0,
  );
});
