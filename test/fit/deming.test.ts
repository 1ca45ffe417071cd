import { describe, test } from "vitest";
import {
  fitDeming,
  fitReducedMajorAxis,
  fitTotal,
  fitVertical,
  Moments,
  residuals,
} from "../../src/index.ts";
import { computeSum, generateNoisyLine } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const points = generateNoisyLine({ from: 2 });
const { x, y } = points;

test("the variance ratio moves Deming's line from vertical through total to horizontal least squares", () => {
  const slopes = [1e300, 1, 1e-300].map((varianceRatio) => fitDeming(points, { varianceRatio }).slope);
  expectClose(
    slopes,
    [fitVertical(points).slope, fitTotal(points).slope, 1 / fitVertical({ x: y, y: x }).slope],
    1e-14,
  );
});

test("each E is the sum that its method minimises", () => {
  const deming = fitDeming(points, { varianceRatio: 3 });
  expectClose(
    deming.error,
    computeSum(residuals(deming, points).map((r) => (r * r) / (3 + deming.slope ** 2))),
    1e-12,
  );
  const reduced = fitReducedMajorAxis(points);
  expectClose(
    reduced.error,
    computeSum(residuals(reduced, points).map((r) => (r * r) / reduced.slope)),
    1e-12,
  );
});

test.each([1e-200, 1e200])("proportional errors do not depend on a common unit of %d", (unit) => {
  const expected = fitDeming(points, { errors: "proportional" });
  const actual = fitDeming(
    { x: x.map((v) => v * unit), y: y.map((v) => v * unit) },
    { errors: "proportional" },
  );
  expectClose(
    [actual.slope, actual.intercept / unit, actual.error],
    [expected.slope, expected.intercept, expected.error],
    1e-11,
  );
});

test("invalid options and values are named", () => {
  expectFailure(() => fitDeming(points, { varianceRatio: 0 }), "invalid-input", /varianceRatio/);
  expectFailure(() => fitDeming(points, { errors: "relative" }), "invalid-input", /constant, proportional/);
  expectFailure(
    () => fitDeming({ x, y: y.with(4, 0) }, { errors: "proportional" }),
    "invalid-input",
    /y\[4\]/,
  );
  expectFailure(
    () => fitDeming(new Moments().addAll(points), { errors: "proportional" }),
    "invalid-input",
    /Moments/,
  );
});

test("the reduced major axis follows a change of units, and needs a correlation", () => {
  const rescaled = fitReducedMajorAxis({ x: x.map((v) => v * 1e-100), y: y.map((v) => v * -1e100) });
  expectClose(rescaled.slope, -1e200 * fitReducedMajorAxis(points).slope, 1e-14);
  expectFailure(() => fitReducedMajorAxis({ x: [-1, 0, 1], y: [1, 0, 1] }), "no-direction", /uncorrelated/);
});

describe("replicates", () => {
  const xReplicate = x.map((value, i) => value + 0.1 * Math.sin(i));
  const yReplicate = y.map((value, i) => value + 0.3 * Math.cos(i));
  const means = {
    x: x.map((value, i) => (value + xReplicate[i]) / 2),
    y: y.map((value, i) => (value + yReplicate[i]) / 2),
  };

  test.each(["constant", "proportional"])(
    "under %s errors, give the variance ratio and the means",
    (errors) => {
      const sumSquares = (first, second, levels) =>
        computeSum(
          first.map((value, i) => ((value - second[i]) / (errors === "constant" ? 1 : levels[i])) ** 2),
        );
      const varianceRatio = sumSquares(y, yReplicate, means.y) / sumSquares(x, xReplicate, means.x);
      const expected = fitDeming(means, { errors, varianceRatio });
      const fit = fitDeming(points, { errors, xReplicate, yReplicate });
      expectClose(
        [fit.varianceRatio, fit.slope, fit.intercept],
        [varianceRatio, expected.slope, expected.intercept],
        1e-12,
      );
    },
  );

  test("do not override a given variance ratio", () => {
    const fit = fitDeming(points, { xReplicate, varianceRatio: 2 });
    expectClose(fit.slope, fitDeming({ x: means.x, y }, { varianceRatio: 2 }).slope, 1e-14);
  });

  test("give no ratio if one is absent or has no differences", () => {
    expectFailure(() => fitDeming(points, { xReplicate }), "invalid-input", /^yReplicate is required/);
    expectFailure(
      () => fitDeming(points, { xReplicate: x, yReplicate }),
      "invalid-input",
      /^xReplicate equals x/,
    );
    expectFailure(() => fitDeming({ x: [], y: [] }, { xReplicate: [], yReplicate: [] }), "too-few-points");
  });
});
