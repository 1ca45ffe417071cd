import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findLines, fitRobust } from "../../src/index.ts";
import { createArray, listOutliers } from "../support/noisy-lines.ts";
import { PUBLIC_DATA } from "../support/public-data.ts";
import { computeMisclassification, scoreScans } from "../support/scenes.ts";

const readDataSet = (name) => JSON.parse(readFileSync(join(PUBLIC_DATA, `${name}.json`), "utf8"));

test("the Belgian calls that were counted in minutes are left out, whatever the seed", () => {
  const phones = readDataSet("statistics/belgian-phones");
  for (let seed = 0; seed < 50; seed++) {
    const years = listOutliers(fitRobust(phones, { seed })).map((i) => phones.x[i]);
    expect(years).toEqual(expect.arrayContaining(createArray(6, (i) => 64 + i)));
    // The years on each side were partly counted so.
    expect(years.filter((year) => year < 63 || year > 70)).toEqual([]);
  }
});

test.each([
  [1, []],
  [2, []],
  [3, [2]],
  [4, [7]],
])("Anscombe's set %i loses the rows %j", (set, rows) => {
  expect(listOutliers(fitRobust(readDataSet(`statistics/anscombe-${set}`)))).toEqual(rows);
});

test.each([
  ["stair4", 3.5],
  ["star5", 7],
  ["star11", 14],
])("%s has the right count, and at most %f in 100 points mislabelled", (name, limit) => {
  const scene = readDataSet(`points/${name}`);
  for (const seed of [undefined, 2, 3]) {
    const { lines, labels } = findLines(scene, { seed });
    expect(lines).toHaveLength(scene.lines.length);
    expect(100 * computeMisclassification(scene.labels, labels)).toBeLessThanOrEqual(limit);
  }
});

test.each(["laser-scan", "laser-room"])("the long walls of %s are parallel or square", (name) => {
  const walls = findLines(readDataSet(`points/${name}`)).lines.filter(({ n }) => n >= 30);
  expect(walls.length).toBeGreaterThanOrEqual(4);
  for (const { angle } of walls) expect(Math.abs(Math.sin(2 * (angle - walls[0].angle)))).toBeLessThan(0.1);
});

test("the tripod's legs and column have ten long edges, each about a pixel wide", () => {
  const edges = findLines(readDataSet("points/camera-tripod")).lines.filter(({ n }) => n > 100);
  expect(edges).toHaveLength(10);
  for (const { sigma } of edges) expect(sigma).toBeLessThan(1);
});

test("the laser scans of an office building are explained by thin lines", () => {
  const { explainedShare, linesPerScan, wideScanCount } = scoreScans(readDataSet("scans/intel"), findLines);
  expect(explainedShare).toBeGreaterThan(0.8);
  expect(linesPerScan).toBeLessThan(14);
  expect(wideScanCount).toBeLessThanOrEqual(1);
});
