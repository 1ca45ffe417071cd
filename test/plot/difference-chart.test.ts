import { expect, test } from "vitest";
import { createChart, getAvailableViews } from "../../src/plot/views.ts";
import { createFigure, createOutcome, getTexts, NOISY_CSV } from "./support.ts";

const DOUBLED_CSV = "x,y\n1,2\n2,4\n3,6\n";
const getCoordinates = (figure) => figure.points.map(({ text }) => text);

test("differences are drawn against the means, and each level is rounded by its own interval", async () => {
  const figure = await createFigure(DOUBLED_CSV, {}, { view: "difference" });
  expect(getCoordinates(figure)).toEqual(["1.5, 1", "3, 2", "4.5, 3"]);
  // 2 ± 4.303/√3, and 2 + 1.96 ± 4.303·√(1/3 + 1.96²/4).
  expect(getTexts(figure)).toEqual(expect.arrayContaining(["2.0 (−0.5 to 4.5)", "4.0 (−0.9 to 8.9)"]));
});

test.each(["difference", "percent-difference"])(
  "the view %s has the report's levels and bands",
  async (view) => {
    const outcome = await createOutcome(NOISY_CSV, { agreement: true });
    const { agreement } = outcome.groups[0].fits[0];
    const { meanDifference, meanDifferenceCI, limits, limitsCI } =
      view === "difference" ? agreement : agreement.percent;
    const { lines, bands, box, pointSets } = createChart(outcome, { view }).main;
    expect(lines.map(({ anchor }) => anchor.y)).toEqual([0, limits[1], meanDifference, limits[0]]);
    expect(bands.map(({ edges }) => edges.map(([[, y]]) => y))).toEqual([
      limitsCI[1],
      meanDifferenceCI,
      limitsCI[0],
    ]);
    expect(box.y[0]).toBeLessThan(limitsCI[0][0]);
    expect(box.y[1]).toBeGreaterThan(limitsCI[1][1]);
    expect(pointSets[0].y.reduce((sum, y) => sum + y) / 40).toBeCloseTo(meanDifference, 10);
  },
);

test("under logarithms, differences are ratios against the geometric mean", async () => {
  const figure = await createFigure("x,y\n1,4\n4,9\n10,10\n", { log: "xy" }, { view: "difference" });
  expect(getCoordinates(figure)).toEqual(["2, 4", "6, 2.25", "10, 1"]);
  expect(getTexts(figure)).toEqual(expect.arrayContaining(["y / x (log scale)", "Geometric mean ratio"]));
});

test.each([
  [DOUBLED_CSV, {}, ["difference", "percent-difference"]],
  [DOUBLED_CSV, { log: "xy" }, ["difference"]],
  [DOUBLED_CSV, { log: "x" }, []],
  [DOUBLED_CSV, { kind: "lines" }, []],
  ["x,y\n-1,1\n2,4\n3,5\n", {}, ["difference"]],
  ["x,y\n2024-01-01,1\n2024-01-11,6\n", {}, []],
])("%j under %j has the difference views %j, and refuses the others", async (text, job, expected) => {
  const outcome = await createOutcome(text, job);
  expect(getAvailableViews(outcome)).toEqual(["fit", "residuals", ...expected]);
  for (const view of ["difference", "percent-difference"].filter((own) => !expected.includes(own))) {
    expect(() => createChart(outcome, { view })).toThrow(expect.objectContaining({ setting: "view" }));
  }
});
