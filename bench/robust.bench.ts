// The speed of fitRobust beside two RANSAC implementations, and of findLines.
import assert from "node:assert/strict";
import { ransac } from "ml-ransac";
import { findLines, fitRobust } from "../src/index.ts";
import { BUILDINGS, simulateScans } from "../test/support/laser-scans.ts";
import { computeAngleError, convertScan, createLargeScene } from "../test/support/scenes.ts";
import { runPeer } from "./support/peers.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

function runMlRansac({ x, y, threshold }) {
  return ransac(x, y, {
    threshold,
    outliersFraction: 0.5,
    fitFunction: ([x0, x1], [y0, y1]) => [(y1 - y0) / (x1 - x0), (y0 * x1 - y1 * x0) / (x1 - x0)],
    modelFunction:
      ([slope, intercept]) =>
      (value) =>
        slope * value + intercept,
    distanceFunction: (value, predicted) => Math.abs(value - predicted),
  });
}

const scenes = [1e3, 1e5].map((pointCount) => createLargeScene(pointCount, 1));
const inputs = scenes.map(({ x, y, sigma }) => ({ x, y, threshold: 2.5 * sigma }));
const scikitTimes = runPeer<object[]>("ransac.py", inputs);
printTable(
  "One line and half outliers, milliseconds",
  inputs.map(({ x, y, threshold }, index) => {
    for (const options of [{}, { threshold }]) {
      assert.ok(computeAngleError(fitRobust({ x, y }, options), scenes[index].lines[0]) < 0.2);
    }
    const arrays = { x: [...x], y: [...y], threshold };
    let seed = 0;
    const times = measureContenders(
      {
        "fitRobust, threshold": () => fitRobust({ x, y }, { threshold, seed: seed++ }),
        fitRobust: () => fitRobust({ x, y }, { seed: seed++ }),
        "ml-ransac": () => runMlRansac(arrays),
      },
      { roundMs: 100 },
    );
    return { points: x.length, ...times, ...scikitTimes?.[index] };
  }),
);

printTable(
  "findLines on simulated laser scans of 360 rays",
  Object.entries(BUILDINGS).map(([building, parameters]) => {
    const file = simulateScans(parameters, 20, 1);
    const scans = file.ranges.map((ranges) => convertScan(file, ranges));
    const { ms } = measureContenders({ ms: () => scans.map((scan) => findLines(scan)) });
    return { building, "ms a scan": ms / scans.length };
  }),
);

printTable(
  "Eleven lines and half outliers",
  [1e5, 1e6].map((pointCount) => {
    const scene = createLargeScene(pointCount, 11);
    const start = performance.now();
    assert.equal(findLines(scene).lines.length, 11);
    return { points: pointCount, "findLines, ms": performance.now() - start };
  }),
);
