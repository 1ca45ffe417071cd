// How many of the slopes in test/fixtures/numeric each package gets right, by the files' own tolerances.
import { readdirSync, readFileSync } from "node:fs";
import { regressionLinear } from "d3-regression";
import { PCA } from "ml-pca";
import { SimpleLinearRegression } from "ml-regression-simple-linear";
import regression from "regression";
import { linearRegression } from "simple-statistics";
import { fitTotal, fitVertical } from "../src/index.ts";
import { printTable } from "./support/table.ts";

const DIRECTORY = "test/fixtures/numeric";
const files = readdirSync(DIRECTORY).map((name) => JSON.parse(readFileSync(`${DIRECTORY}/${name}`, "utf8")));

function computePrincipalSlope(pairs: number[][]): number {
  const [dx, dy] = new PCA(pairs).getEigenvectors().getColumn(0);
  return dy / dx;
}

const SLOPES = [
  ["orthofit", "vertical", (pairs) => fitVertical(pairs).slope],
  ["simple-statistics", "vertical", (pairs) => linearRegression(pairs).m],
  ["ml-regression-simple-linear", "vertical", (_, { x, y }) => new SimpleLinearRegression(x, y).slope],
  ["d3-regression", "vertical", (pairs) => regressionLinear()(pairs).a],
  ["regression", "vertical", (pairs) => regression.linear(pairs, { precision: 100 }).equation[0]],
  ["orthofit", "total", (pairs) => fitTotal(pairs).slope],
  ["ml-pca", "total", computePrincipalSlope],
] as const;

function isCorrect(computeSlope, file, { values: { slope }, tolerance }): boolean {
  try {
    const actual = computeSlope(
      file.x.map((x, i) => [x, file.y[i]]),
      file,
    );
    return Math.abs(actual - slope) <= tolerance * (Math.abs(slope) || 1);
  } catch {
    return false;
  }
}

printTable(
  "Slopes right on the hard inputs without weights",
  SLOPES.map(([name, method, computeSlope]) => {
    const results = files.flatMap((file) =>
      file.expect
        .filter(
          (entry) => entry.method === method && !entry.options.weighted && entry.values?.slope !== undefined,
        )
        .map((entry) => isCorrect(computeSlope, file, entry)),
    );
    return { package: name, fit: method, right: results.filter(Boolean).length, of: results.length };
  }),
);
