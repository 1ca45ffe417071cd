// fitTotal beside the npm packages and OpenCV, each on the input layout that suits it best.
import { ok } from "node:assert/strict";
import { regressionLinear } from "d3-regression";
import { PCA } from "ml-pca";
import { SimpleLinearRegression } from "ml-regression-simple-linear";
import regression from "regression";
import { linearRegression } from "simple-statistics";
import { fitTotal, fitVertical } from "../src/index.ts";
import { generateNoisyLine } from "./support/data.ts";
import { runPeer } from "./support/peers.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

const datasets = [32, 1e3, 1e5, 1e6].map((n) => generateNoisyLine(n));
const openCvTimes = runPeer<number[]>("fit_line.py", datasets);
const d3Linear = regressionLinear();

/** Each of our input forms, and the peer that is fastest on that form. */
const COMPARISONS = [
  ["fitTotal, Float64Array", "ml-regression-simple-linear, Float64Array"],
  ["fitTotal, arrays", "ml-regression-simple-linear, arrays"],
  ["fitTotal, pairs", "simple-statistics"],
];

function computePrincipalSlope(pairs: number[][]): number {
  const [dx, dy] = new PCA(pairs, { method: "covarianceMatrix" }).getEigenvectors().getColumn(0);
  return dy / dx;
}

function assertSlopes(contenders, expected: number): void {
  for (const name in contenders) {
    const result = contenders[name]();
    const slope = result.slope ?? result.m ?? result.a ?? result.equation?.[0] ?? result;
    ok(Math.abs(slope / expected - 1) < 1e-9, `${name} gives the slope ${slope}, not ${expected}`);
  }
}

const results = datasets.map((typed, index) => {
  const arrays = { x: Array.from(typed.x), y: Array.from(typed.y) };
  const pairs = arrays.x.map((x, i) => [x, arrays.y[i]]);
  const totalFits = {
    "fitTotal, Float64Array": () => fitTotal(typed),
    "fitTotal, arrays": () => fitTotal(arrays),
    "fitTotal, pairs": () => fitTotal(pairs),
    "ml-pca": () => computePrincipalSlope(pairs),
  };
  const verticalFits = {
    "simple-statistics": () => linearRegression(pairs),
    "ml-regression-simple-linear, arrays": () => new SimpleLinearRegression(arrays.x, arrays.y),
    "ml-regression-simple-linear, Float64Array": () => new SimpleLinearRegression(typed.x, typed.y),
    "d3-regression": () => d3Linear(pairs),
    regression: () => regression.linear(pairs, { precision: 12 }),
  };
  assertSlopes(totalFits, computePrincipalSlope(pairs));
  assertSlopes(verticalFits, fitVertical(typed).slope);
  const times = measureContenders({ ...totalFits, ...verticalFits });
  if (openCvTimes) times["cv2.fitLine, float32"] = openCvTimes[index];
  return { n: pairs.length, times };
});

function createColumns(getCell: (result: (typeof results)[number]) => number): Record<string, number> {
  return Object.fromEntries(
    results.map((result) => [`n = ${result.n.toLocaleString("en-US")}`, getCell(result)]),
  );
}

printTable(
  "Nanoseconds per point",
  Object.keys(results[0].times).map((fit) => ({
    fit,
    ...createColumns(({ n, times }) => (times[fit] * 1e6) / n),
  })),
);
printTable(
  "The peer's time over ours",
  COMPARISONS.map(([fit, peer]) => ({
    fit,
    peer,
    ...createColumns(({ times }) => times[peer] / times[fit]),
  })),
);
