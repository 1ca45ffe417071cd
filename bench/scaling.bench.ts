// Every function of the library, by size, by shape of input and by kind of data, all in one process.
import {
  analyze,
  findLines,
  fitDeming,
  fitPassingBablok,
  fitReducedMajorAxis,
  fitRobust,
  fitTheilSen,
  fitTotal,
  fitVertical,
  fitYork,
  Moments,
  residuals,
  solveHomogeneous,
  solveLeastSquares,
} from "../src/index.ts";
import { generateNoisyLine } from "./support/data.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

const SIZES = [30, 1e3, 1e5, 1e6];

function dataSet(n: number, reshape = (points) => points) {
  const plain = generateNoisyLine(n, { seed: 77 });
  const { x, y } = reshape({ x: plain.x.map((v) => v + 20), y: plain.y.map((v) => v + 20) });
  const weights = x.map((_, i) => 1 + (i % 7));
  return { points: { x, y }, weights };
}

function addOneByOne({ x, y }) {
  const moments = new Moments();
  for (let i = 0; i < x.length; i++) moments.add(x[i], y[i]);
  return moments;
}

const METHODS = {
  fitVertical: ({ points }) => fitVertical(points),
  fitTotal: ({ points }) => fitTotal(points),
  "fitTotal, weighted": ({ points, weights }) => fitTotal(points, { weights }),
  fitDeming: ({ points }) => fitDeming(points, { varianceRatio: 2 }),
  "fitDeming, proportional": ({ points }) => fitDeming(points, { errors: "proportional" }),
  fitReducedMajorAxis: ({ points }) => fitReducedMajorAxis(points),
  fitYork: ({ points, weights }) => fitYork(points, { sx: weights, sy: 3 }),
  fitTheilSen: ({ points }) => fitTheilSen(points),
  fitPassingBablok: ({ points }) => fitPassingBablok(points),
  fitRobust: ({ points }) => fitRobust(points),
  findLines: ({ points }) => findLines(points),
  "Moments.add": ({ points }) => addOneByOne(points),
  "fitTotal and residuals": ({ points }) => residuals(fitTotal(points), points),
  "analyze, total": ({ points }) => analyze(points, { method: "total" }),
  "analyze, deming": ({ points }) => analyze(points, { method: "deming" }),
  "analyze, proportional": ({ points }) => analyze(points, { method: "deming", errors: "proportional" }),
};

const KINDS = {
  sorted: ({ x, y }) => ({ x: x.toSorted(), y: x.toSorted().map((v, i) => v + y[i] - x[i]) }),
  tied: ({ x, y }) => ({ x: x.map((v) => Math.ceil(v / 10)), y: y.map((v) => Math.ceil(v / 10)) }),
  rounded: ({ x, y }) => ({
    x: x.map((v) => Math.round(10 * v) / 10),
    y: y.map((v) => Math.round(10 * v) / 10),
  }),
  "nearly collinear": ({ x, y }) => ({ x, y: x.map((v, i) => 0.7 * v + 1e-9 * (y[i] - v)) }),
  "far from the origin": ({ x, y }) => ({ x: x.map((v) => v + 1.7e12), y: y.map((v) => v + 5e6) }),
};

const rowsOf = ({ x, y }, make) => Array.from(x, (value, i) => make(value, y[i]));
const byField = { x: (row) => row.time, y: (row) => row.value };

/** Each entry prepares its input, and gives the call to time. */
const SHAPES = {
  Float64Array: (points) => [points],
  Float32Array: ({ x, y }) => [{ x: Float32Array.from(x), y: Float32Array.from(y) }],
  arrays: (points) => [{ x: rowsOf(points, (x) => x), y: rowsOf(points, (_, y) => y) }],
  pairs: (points) => [rowsOf(points, (x, y) => [x, y])],
  objects: (points) => [rowsOf(points, (x, y) => ({ x, y }))],
  accessors: (points) => [rowsOf(points, (time, value) => ({ time, value })), byField],
};

function nanosecondsAPoint(n: number, run: () => unknown): number {
  return (measureContenders({ run }, { rounds: 3 }).run * 1e6) / n;
}

function bySize(name: string, prepare) {
  const cells = SIZES.map((n) => [
    `n = ${n.toLocaleString("en-US")}`,
    nanosecondsAPoint(n, prepare(dataSet(n))),
  ]);
  return { call: name, ...Object.fromEntries(cells) };
}

printTable("Nanoseconds a point, by size", [
  ...Object.entries(METHODS).map(([name, run]) => bySize(name, (data) => () => run(data))),
  bySize("solveLeastSquares, 2 columns", ({ points }) =>
    solveLeastSquares.bind(
      null,
      rowsOf(points, (x) => [x, 1]),
      points.y,
    ),
  ),
  bySize("solveHomogeneous, 3 columns", ({ points }) =>
    solveHomogeneous.bind(
      null,
      rowsOf(points, (x, y) => [x, y, 1]),
    ),
  ),
]);

printTable(
  "Nanoseconds a point, by kind of data, n = 100,000",
  Object.entries(METHODS).map(([call, run]) => {
    const cells = Object.entries(KINDS).map(([kind, reshape]) => [
      kind,
      nanosecondsAPoint(1e5, run.bind(null, dataSet(1e5, reshape))),
    ]);
    return { call, ...Object.fromEntries(cells) };
  }),
);

// A loop can slow down once it has met another shape, so every shape runs before any is timed.
for (const build of Object.values(SHAPES)) {
  const [input, accessors] = build(dataSet(1e3).points);
  measureContenders({ run: () => fitTotal(input, accessors) }, { rounds: 1 });
}

printTable(
  "Nanoseconds a point, by shape of input, all shapes in one process",
  Object.entries(SHAPES).flatMap(([shape, build]) =>
    [false, true].map((weighted) =>
      bySize(`fitTotal, ${shape}${weighted ? ", weighted" : ""}`, ({ points, weights }) => {
        const [input, accessors] = build(points);
        const options = { ...accessors, weights: weighted ? weights : undefined };
        return () => fitTotal(input, options);
      }),
    ),
  ),
);
