import { describe, expect, test } from "vitest";
import { analyze, Moments } from "../../src/index.ts";
import { METHODS } from "../../src/inference/methods.ts";
import { generateNoisyLine, toPairs } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

import { getWidth, METHOD_OPTIONS } from "./support.ts";

const points = generateNoisyLine();

describe.each(METHOD_OPTIONS)("$method", (options) => {
  const { method } = options;

  test("predicts y and the bias, in a band that is narrowest among the points", () => {
    const { slope, intercept, predictions } = analyze(points, { ...options, at: [-20, 5, 30] });
    for (const { x, y, bias, yCI, biasCI } of predictions) {
      expectClose([y, bias, ...biasCI], [slope * x + intercept, y - x, yCI[0] - x, yCI[1] - x], 1e-14);
      expect(yCI[0] < y && y < yCI[1]).toBe(true);
    }
    const [left, middle, right] = predictions.map(({ yCI }) => getWidth(yCI));
    expect(3 * middle).toBeLessThan(Math.min(left, right));
  });

  test("a higher level gives a wider interval", () => {
    const [narrow, wide] = [0.8, 0.99].map((level) =>
      getWidth(analyze(points, { ...options, level }).slopeCI),
    );
    expect(wide / narrow).toBeGreaterThan(1.5);
  });

  test("reads rows through accessors", () => {
    const rows = toPairs(points).map(([t, v]) => ({ t, v }));
    expect(analyze(rows, { ...options, x: (row) => row.t, y: (row) => row.v })).toEqual(
      analyze(points, options),
    );
  });

  test("two points give a line, and a note in place of what they cannot support", () => {
    const report = analyze({ x: [1, 2], y: [1, 3] }, options);
    expectClose(report.slope, 2, 1e-14);
    expect(report).not.toHaveProperty(method === "york" ? "mswd" : "slopeCI");
    expect(report.notes.length).toBeGreaterThan(0);
  });

  test("takes moments exactly when the table says so", () => {
    const analyzeMoments = () => analyze(new Moments().addAll(points), options);
    if (METHODS[method].fromMoments({})) expect(analyzeMoments().slope).toBe(analyze(points, options).slope);
    else expectFailure(analyzeMoments, "invalid-input", /Moments/);
  });
});

test("the vertical band and the fit through a point match R's lm", () => {
  const data = { x: [1, 2, 3, 4, 5], y: [2.1, 3.9, 6.2, 7.8, 10.3] };
  expectClose(
    analyze(data, { method: "vertical", at: 6 }).predictions[0].yCI,
    [11.3719802846666, 12.9280197153334],
    1e-10,
  );
  const report = analyze(data, { method: "vertical", through: [0, 0] });
  expectClose([...report.slopeCI, ...report.interceptCI], [1.94605489600523, 2.09758146763113, 0, 0], 1e-10);
});

test.each([
  ["a round cloud", { x: [0, 1, 0, 1.1], y: [0, 0, 1, 1] }, /every direction/],
  ["a steep cloud", generateNoisyLine({ slope: 1000, to: 0.01 }), /include the vertical/],
  ["a vertical line", { x: [1, 1, 1], y: [1, 2, 3] }, /is vertical/],
])("total least squares has no interval for %s, and says why", (_, data, note) => {
  const report = analyze(data, { method: "total" });
  for (const field of ["slopeSE", "slopeCI", "interceptCI"]) expect(report).not.toHaveProperty(field);
  expect(report.notes[0]).toMatch(note);
});

test.each([
  [{ method: "ols" }, /one of vertical, total/],
  [{ level: 95 }, /less than 1/],
  [{ at: [1, NaN] }, /at\[1\]/],
  [{ method: "theil-sen", weights: points.x }, /no option "weights"/],
])("%o is invalid", (options, message) =>
  expectFailure(() => analyze(points, options), "invalid-input", message),
);
