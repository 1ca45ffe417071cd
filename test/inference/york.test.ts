import { expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose } from "../support/reference.ts";

test("a line through a point, with exact x, has the weighted errors of NumPy on n − 1 degrees of freedom", () => {
  const x = [1, 2, 3, 5, 8, 12, 20, 31, 50, 80];
  const y = [2.1, 3.9, 6.2, 10.3, 15.2, 25.1, 38.4, 65.9, 95.0, 171.3];
  const report = analyze({ x, y }, { method: "york", sy: y.map((value) => 0.05 * value), through: [0, 0] });
  expectClose(
    [report.slope, report.slopeSE, report.mswd],
    [2.0170295995984695, 0.03192582305842173, 0.940150653000813],
    1e-9,
  );
  expectClose(report.interceptCI, [0, 0], 1e-14);
});

test("overdispersion widens the intervals to those of the vertical fit, but not the standard errors", () => {
  const points = generateNoisyLine();
  const vertical = analyze(points, { method: "vertical", intervals: "classical", at: 20, nullSlope: 1.4 });
  const york = analyze(points, { method: "york", sy: 0.1, at: 20, nullSlope: 1.4 });
  const getResults = ({ slopeCI, slopePValue, predictions: [{ yCI, yPI }] }) => [
    slopeCI,
    slopePValue,
    yCI,
    yPI,
  ];
  expectClose(getResults(york), getResults(vertical), 1e-8);
  expectClose(
    [york.dispersionFactor, york.slopeSE * york.dispersionFactor],
    [Math.sqrt(york.mswd), vertical.slopeSE],
    1e-9,
  );
  expect(york.noteCodes).toEqual(["overdispersion"]);
});

test("scatter within the stated errors changes nothing", () => {
  const report = analyze(generateNoisyLine(), { method: "york", sx: 1, sy: 1 });
  expect([report.dispersionFactor, report.notes]).toEqual([1, []]);
});
