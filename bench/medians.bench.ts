// The median methods beside R's robslopes and mcr, on ordinary points and on those that are hard to rank.
import { ok } from "node:assert/strict";
import { analyze, fitPassingBablok, fitTheilSen } from "../src/index.ts";
import { generateShapedPoints, SHAPES } from "../test/support/pair-slopes.ts";
import { generateNoisyLine } from "./support/data.ts";
import { runPeer } from "./support/peers.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

const FITS = {
  "theil-sen": (points) => fitTheilSen(points),
  equivariant: (points) => fitPassingBablok(points, { variant: "equivariant" }),
  classic: (points) => fitPassingBablok(points),
};
const analyzeWithIntervals = (points, at?) => analyze(points, { method: "passing-bablok", at });
const measureMilliseconds = (run, rounds = 3) => measureContenders({ run }, { rounds }).run;

/** mcr's classic fit refuses negative values. */
function generatePositiveLine(n) {
  const { x, y } = generateNoisyLine(n);
  return { x: x.map((value) => value + 20), y: y.map((value) => value + 20) };
}

const generateLines = (...sizes) => sizes.map((n) => ({ shape: "noisy line", ...generatePositiveLine(n) }));
const generateShapes = (...names) => names.map((shape) => ({ shape, ...generateShapedPoints(shape, 1e5) }));

function compareWithPeer(title, method, datasets, ours = FITS[method]) {
  const jobs = datasets.map((dataset) => ({ method, ...dataset }));
  const peer = runPeer<[number, number][]>("medians.R", jobs);
  const rows = datasets.map((dataset, i) => {
    const time = measureMilliseconds(() => ours(dataset));
    // The peers take the upper of two middle slopes, or the mean of their angles.
    const difference = peer && Math.abs(ours(dataset).slope / peer[i][1] - 1);
    ok(!peer || difference < 0.1 / dataset.x.length, `${title}: the slopes differ by ${difference}`);
    return {
      points: dataset.shape,
      n: dataset.x.length,
      "ours, ms": time,
      "peer, ms": peer?.[i][0],
      "times as fast": peer && peer[i][0] / time,
      "slopes differ by": difference?.toExponential(0),
    };
  });
  printTable(title, rows);
}

// On tied or collinear points robslopes' Theil–Sen lists every pair and runs out of memory, so it is not given any.
compareWithPeer("Theil–Sen beside robslopes", "theil-sen", [
  ...generateLines(30, 1e3, 1e5),
  ...generateShapes("timestamps", "sorted rows"),
]);
compareWithPeer("Equivariant Passing–Bablok beside robslopes", "equivariant", [
  ...generateLines(30, 1e3, 1e5),
  ...generateShapes("timestamps", "one decimal", "decimal line"),
]);
compareWithPeer(
  "Classic Passing–Bablok with intervals beside mcr",
  "classic",
  generateLines(30, 1e3, 5e3),
  analyzeWithIntervals,
);

function timeFits(points) {
  return Object.fromEntries(
    Object.entries(FITS).map(([name, fit]) => [name, measureMilliseconds(() => fit(points), 1)]),
  );
}

const shapesWithoutLine = ["mostly vertical"];
printTable("Milliseconds on other shapes", [
  ...Object.keys(SHAPES)
    .filter((shape) => !shapesWithoutLine.includes(shape))
    .map((shape) => ({ points: shape, n: 1e5, ...timeFits(generateShapedPoints(shape, 1e5)) })),
  { points: "noisy line", n: 1e6, ...timeFits(generateNoisyLine(1e6)) },
]);

const levels = Array.from({ length: 40 }, (_, i) => 20 + 2.5 * i);
printTable(
  "Classic Passing–Bablok with a band at 40 levels",
  [30, 100, 1e3, 1e5].map(generatePositiveLine).map((dataset) => ({
    n: dataset.x.length,
    ms: measureMilliseconds(() => analyzeWithIntervals(dataset, levels), 1),
  })),
);
