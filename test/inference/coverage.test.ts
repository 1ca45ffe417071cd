import { expect, test } from "vitest";
import { MODELS, measureCoverage, measureGroupTests, SCENARIOS } from "../../bench/support/coverage.ts";

const RUN_COUNT = 1000;

/** Within 3.5 binomial standard errors: 92.6 to 97.4 for 95% of 1,000 runs. */
function expectPercent(actual, nominal, runCount, label) {
  const standardError = Math.sqrt((nominal * (100 - nominal)) / runCount);
  expect(Math.abs(actual - nominal), `${label}: ${actual}%`).toBeLessThan(3.5 * standardError);
}

test.each(Object.keys(MODELS))("%s: intervals and the slope's test have their nominal rates", (name) => {
  const runCount = MODELS[name].isSlow ? 400 : RUN_COUNT;
  const percents = measureCoverage(MODELS[name], SCENARIOS["own model"], 40, runCount);
  // The 1983 limits of the intercept ignore the error of the line's height.
  expectPercent(percents.intercept, name === "Passing–Bablok, classic" ? 92 : 95, runCount, "intercept");
  expectPercent(percents.slope, 95, runCount, "slope");
  expectPercent(percents.band, 95, runCount, "band");
  expectPercent(percents.slopeTest, 5, runCount, "test");
  if (name !== "vertical") return;
  expectPercent(percents.prediction, 95, runCount, "prediction");
  expectPercent(percents.inverse, 95, runCount, "inverse prediction");
  expect(percents.classical).toBeGreaterThan(93);
});

test.each(["vertical", "total", "reduced major axis"])(
  "%s: auto covers skewed x with a constant CV",
  (name) => {
    // Ten points reach about 93%, since the test of the scatter has little power.
    const small = measureCoverage(MODELS[name], SCENARIOS["skewed x, constant CV"], 10, RUN_COUNT);
    expectPercent(small.slope, 93, RUN_COUNT, "slope at n = 10");
    for (const n of [40, 200, 400]) {
      const { slope, band } = measureCoverage(MODELS[name], SCENARIOS["skewed x, constant CV"], n, 600);
      expectPercent(slope, 95, 600, `slope at n = ${n}`);
      expectPercent(band, 95, 600, `band at n = ${n}`);
    }
  },
);

test.each(["Theil–Sen", "Passing–Bablok, classic"])(
  "%s: the band covers skewed x with a constant CV",
  (name) => {
    const { band } = measureCoverage(MODELS[name], SCENARIOS["skewed x, constant CV"], 40, RUN_COUNT);
    expectPercent(band, 95, RUN_COUNT, "band");
  },
);

test.each(["vertical", "total", "reduced major axis", "Deming, δ = 4", "York"])(
  "%s: the tests between groups have their nominal size",
  (name) => {
    const percents = measureGroupTests(MODELS[name], SCENARIOS["own model"], 20, 600);
    expectPercent(percents.slopeTest, 5, 600, "slopes");
    expectPercent(percents.interceptTest, 5, 600, "intercepts");
    expectPercent(percents.commonSlope, 95, 600, "common slope");
  },
);
