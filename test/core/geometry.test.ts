import { expect, test } from "vitest";
import { crossing, fitTotal, foot, residuals, yAt } from "../../src/index.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const fitPoints = (...points) => fitTotal(points);
const sloped = fitPoints([0, 1], [4, 4]);
const vertical = fitPoints([2, 0], [2, 5]);

test("y at x", () => {
  expectClose(yAt(sloped, 8), 7, 1e-15);
  expectFailure(() => yAt(vertical, 2), "vertical-line");
  expectFailure(() => yAt(sloped, NaN), "invalid-input");
  expectFailure(() => yAt({}, 1), "invalid-input");
});

test("residuals are positive above a line, and right of a vertical one", () => {
  const points = { x: [0, 4], y: [6, -1] };
  expectClose([...residuals(sloped, points)], [5, -5], 1e-15);
  expectClose([...residuals(sloped, points, { kind: "perpendicular" })], [4, -4], 1e-15);
  expect([...residuals(vertical, points, { kind: "perpendicular" })]).toEqual([-2, 2]);
  expectFailure(() => residuals(vertical, points), "vertical-line");
});

test("the foot of a point", () => {
  expectClose(foot(sloped, [1, 8]), [4, 4], 1e-15);
  expect(foot(vertical, [7, 3])).toEqual([2, 3]);
});

test("lines cross unless they are parallel", () => {
  expectClose(crossing(sloped, vertical), [2, 2.5], 1e-15);
  expect(crossing(sloped, fitPoints([0, 0.1], [0.4, 0.4]))).toBeUndefined();
  expect(crossing(vertical, vertical)).toBeUndefined();
});
