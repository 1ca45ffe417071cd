import { expect, test } from "vitest";
import { analyze, fitRobust } from "../../src/index.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { METHOD_OPTIONS } from "./support.ts";

const clean = generateNoisyLine({ n: 60 });
const isOutlier = (index) => index % 10 === 3;
const contaminated = { x: clean.x, y: clean.y.map((y, i) => (isOutlier(i) ? y + 20 + i : y)) };

test.each(METHOD_OPTIONS)(
  "$method reports its inliers' fit, with the mask at the input's indices",
  (options) => {
    const points = { x: contaminated.x, y: contaminated.y.with(0, null) };
    const { inliers, skippedCount, ...report } = analyze(points, {
      ...options,
      outliers: "exclude",
      missing: "skip",
    });
    expect([...inliers]).toEqual(points.x.map((_, i) => Number(i > 0 && !isOutlier(i))));
    expect(skippedCount).toBe(1);
    const selectInliers = (values) => values.filter((_, i) => inliers[i]);
    expect(analyze({ x: selectInliers(points.x), y: selectInliers(points.y) }, options)).toMatchObject(
      report,
    );
  },
);

test.each([{}, { threshold: 1 }])("the robust method reports fitRobust's result with %o", (options) => {
  const { sigma, slope, n, inliers } = fitRobust(contaminated, options);
  const report = analyze(contaminated, { method: "robust", ...options });
  expectClose([report.sigma, report.slope, report.n], [sigma, slope, n], 1e-12);
  expect(report.inliers).toEqual(inliers);
});

test("an invalid value among the inliers is reported at its input index", () => {
  const points = { x: [...contaminated.x, -0.5], y: [...contaminated.y, 1.25] };
  const options = { method: "deming", errors: "proportional", outliers: "exclude", missing: "skip" };
  const positive = { x: points.x.map((x, i) => (x > 0 || i === 60 ? x : null)), y: points.y };
  expectFailure(() => analyze(positive, options), "invalid-input", /x\[60\]/);
});

test("a threshold needs outliers to be excluded", () => {
  expectFailure(() => analyze(clean, { threshold: 1 }), "invalid-input", /threshold has no effect/);
});
