import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { analyze } from "../../src/inference/analyze.ts";
import { METHODS } from "../../src/inference/methods.ts";
import { computeLayout, layOutPanels } from "../../src/plot/layout.ts";
import { DARK, LIGHT } from "../../src/plot/palette.ts";
import { createChart } from "../../src/plot/views.ts";
import {
  createCsv,
  createFigure,
  createOutcome,
  createTestChart,
  getLegendNames,
  getTexts,
  getVertices,
  NOISY_CSV,
} from "./support.ts";

const random = createRandom(5);
const VERTICAL = { method: ["vertical"] };
const findLine = (figure, color) =>
  figure.shapes.find(({ stroke }) => stroke?.color === color && stroke.width === 2);

test("an offset of 1.7e15 moves no point, line, band or residual", async () => {
  const noise = Array.from({ length: 20 }, () => random.normal());
  const [near, far] = await Promise.all(
    [0, 1.7e15].map((offset) => {
      const text = createCsv("x,y", 20, (i) => [offset + 800 * i, 2 + 0.02 * i + 0.03 * noise[i]]);
      return createTestChart(text, VERTICAL, { view: "residuals" });
    }),
  );
  expect([...far.residuals.pointSets[0].y]).toEqual(
    [...near.residuals.pointSets[0].y].map((y) => expect.closeTo(y, 12)),
  );
  const getFractions = (chart) => {
    const { left, width } = layOutPanels(chart, 680).panels[0].frame;
    const shapes = computeLayout(chart, 680).shapes.filter(
      ({ stroke, fill }) => (stroke?.color ?? fill) === "orange",
    );
    return shapes.flatMap(getVertices).flatMap(([x, y]) => [(x - left) / width, y / 400]);
  };
  expect(getFractions(near).length).toBeGreaterThan(100);
  expect(getFractions(far)).toEqual(getFractions(near).map((fraction) => expect.closeTo(fraction, 2.9)));
});

test("a line passes through points that lie on it", async () => {
  const figure = await createFigure(
    createCsv("x,y", 9, (i) => [1.7e15 + 8 * i, 5 - 2 * i]),
    VERTICAL,
  );
  const [[x0, y0], [x1, y1]] = getVertices(findLine(figure, "orange"));
  expect(figure.points).toHaveLength(9);
  for (const { left, top } of figure.points)
    expect(top).toBeCloseTo(y0 + ((y1 - y0) * (left - x0)) / (x1 - x0), 0);
  expect(getTexts(figure)).toContain("y = −0.25 (x − 1.7e15) + 5");
});

test("vertical is orange and dashed, total teal and solid, in the theme's colors", async () => {
  const figure = await createFigure(NOISY_CSV);
  expect(findLine(figure, "orange").stroke.dash).toBeDefined();
  expect(findLine(figure, "teal").stroke.dash).toBeUndefined();
  const theme = readFileSync("src/web/theme.css", "utf8");
  for (const palette of [LIGHT, DARK]) {
    for (const color of ["orange", "teal"]) expect(theme).toContain(`--${color}: ${palette[color]};`);
    expect(theme).toContain(`--surface: ${palette.paper};`);
  }
});

test("every method has its own color, its own dash and an uncertainty in the legend", async () => {
  const methods = Object.keys(METHODS);
  const { main, legend } = await createTestChart(NOISY_CSV, { method: methods, sx: 1, sy: 1 });
  const styles = main.lines.filter(({ style }) => style.width === 2).map(({ style }) => style);
  expect(new Set(styles.map(({ color }) => color)).size).toBe(methods.length);
  expect(new Set(styles.map(({ dash }) => dash)).size).toBe(methods.length);
  expect(legend.filter(({ details = [] }) => /±|95% CI/.test(details.join()))).toHaveLength(methods.length);
});

test("a vertical line is drawn, and the method that has no line says so", async () => {
  const figure = await createFigure(createCsv("x,y", 5, (i) => [1.5, i]));
  const lefts = getVertices(findLine(figure, "teal")).map(([x]) => x);
  expect(lefts).toEqual([0, 1].map(() => expect.closeTo(figure.points[0].left, 0)));
  expect(getTexts(figure)).toEqual(expect.arrayContaining(["x = 1.5", "no line"]));
});

test("the band is the interval that analyze gives for y, and the legend names the settings", async () => {
  const options = { varianceRatio: 4, level: 0.9 };
  const outcome = await createOutcome(NOISY_CSV, { method: ["deming"], ...options });
  const chart = createChart(outcome);
  const [[x, low], [, high]] = chart.main.bands[0].edges.map((edge) => edge[10]);
  const { predictions } = analyze(outcome.groups[0].points, { method: "deming", ...options, at: x });
  expect([low, high]).toEqual(predictions[0].yCI.map((limit) => expect.closeTo(limit, 10)));
  expect(getLegendNames(chart)).toEqual(
    expect.arrayContaining(["90% confidence band", expect.stringMatching(/variance.*: 4$/)]),
  );
});

test("a calibration has its prediction band and its unknowns", async () => {
  const outcome = await createOutcome(NOISY_CSV, { atY: [[30], [60, 61], [5000]] });
  const { main, legend } = createChart(outcome);
  const [[x, low], [, high]] = main.bands.find(({ stroke }) => stroke).edges.map((edge) => edge[10]);
  const { predictions } = analyze(outcome.groups[0].points, { method: "vertical", at: x });
  expect([low, high]).toEqual(predictions[0].yPI.map((limit) => expect.closeTo(limit, 10)));

  const estimates = outcome.groups[0].fits[0].inversePredictions.slice(0, 2);
  expect(main.unknowns).toMatchObject(estimates.map(({ x, y, xCI }) => ({ x, y, interval: xCI })));
  expect(main.box.x[1]).toBeGreaterThan(estimates[1].xCI[1]);
  expect(main.box.y[1]).toBeGreaterThan(60.5);
  expect(legend.filter(({ name }) => name.startsWith("Unknown")).map(({ details }) => details[0])).toEqual([
    expect.stringMatching(/^y = 30 gives x = 2\d\.\d \(95% CI [\d.]+ to [\d.]+\)$/),
    expect.stringMatching(/^y = 60.5 gives x = 5\d\.\d /),
    expect.stringMatching(/beyond the axes$/),
  ]);
});

test("a method comparison has equal axes and the identity line, even with a large bias", async () => {
  const biased = createCsv("x,y", 9, (i) => [i, 100 + i + (i % 2)]);
  const chart = await createTestChart(biased, { agreement: true });
  expect(getLegendNames(chart)).toContain("Identity, y = x");
  for (const width of [320, 900]) {
    const { frame } = layOutPanels(chart, width).panels[0];
    expect([frame.box.x, frame.width]).toEqual([frame.box.y, frame.height]);
  }
  expect((await createTestChart(NOISY_CSV, { method: ["deming"] })).aspect).toBe("square");
  expect((await createTestChart(biased, { method: ["deming"] })).aspect).toBeUndefined();
  expect((await createTestChart(NOISY_CSV, VERTICAL)).aspect).toBeUndefined();
});

test("duplicate readings are drawn at their means", async () => {
  const text = "x,y,x2,y2\n1,2,2,4\n4,5,6,6\n8,9,9,8\n";
  const { points } = await createFigure(text, { xReplicate: "x2", yReplicate: "y2" });
  expect(points.map((point) => point.text)).toEqual(["1.5, 3", "5, 5.5", "8.5, 8.5"]);
});

test("error ellipses extend to 2σ and tilt with the correlation", async () => {
  const figure = await createFigure("x,y\n0,0\n10,10\n", { method: ["york"], sx: 1, sy: 0.5, rho: 0.8 });
  const [origin, far] = figure.points;
  const vertices = getVertices(figure.shapes.find(({ fillOpacity }) => fillOpacity === 0.1))
    .slice(0, 36)
    .map(([x, y]) => [
      (10 * (x - origin.left)) / (far.left - origin.left),
      (10 * (y - origin.top)) / (far.top - origin.top),
    ]);
  expect(vertices[0]).toEqual([expect.closeTo(2, 1), expect.closeTo(0.8, 1)]);
  expect(Math.max(...vertices.map(([, y]) => y))).toBeCloseTo(1, 1);
});

test("York with sy alone has vertical bars and standardized residuals", async () => {
  const chart = await createTestChart(
    "x,y\n0,0\n1,3\n2,0\n",
    { method: ["york"], sy: 0.5 },
    { view: "residuals" },
  );
  expect(chart.legend.find(({ errors }) => errors).errors).toBe("y-bars");
  expect([...chart.residuals.pointSets[0].y]).toEqual([-2, 4, -2].map((y) => expect.closeTo(y, 9)));
});

test("the residual panel measures each point from its own group's line", async () => {
  const text = "x,y,g\n0,0,a\n1,3,a\n2,0,a\n0,10,b\n1,11,b\n2,12,b\n";
  const { residuals } = await createTestChart(text, { by: ["g"], ...VERTICAL }, { view: "residuals" });
  expect(residuals.pointSets.flatMap(({ y }) => [...y])).toEqual(
    [-1, 2, -1, 0, 0, 0].map((y) => expect.closeTo(y, 12)),
  );
});

test.each([30, 120])("each of %i groups has an entry and a style of its own", async (groupCount) => {
  const text = createCsv("x,y,g", 3 * groupCount, (i) => [i, random.uniform(), `g${i % groupCount}`]);
  const chart = await createTestChart(text, { by: ["g"] });
  const entries = chart.legend.filter(({ name }) => /^g\d+$/.test(name));
  expect(new Set(entries.map(({ point }) => JSON.stringify(point))).size).toBe(groupCount);
  expect(getTexts(computeLayout(chart, 680)).filter((label) => /^g\d+$/.test(label))).toHaveLength(
    groupCount,
  );
});

test("a group with no line is in the legend, and groups beyond the styles are counted", async () => {
  const { legend } = await createTestChart(`${NOISY_CSV}5,5,c\n`, { by: ["site"], ...VERTICAL });
  expect(legend.find(({ name }) => name === "c").details).toEqual(["no line"]);
  const text = createCsv("x,y,g", 3000, (i) => [random.uniform(), random.uniform(), `g${i % 1000}`]);
  expect(getLegendNames(await createTestChart(text, { by: ["g"], ...VERTICAL }))).toContain(
    "Other groups (992)",
  );
});

test("found lines are drawn on equal scales, and a wall is written as x in terms of y", async () => {
  const chart = await createTestChart(readFileSync("examples/data/corner.csv", "utf8"), { kind: "lines" });
  expect(chart.legend.slice(0, 2).map(({ details }) => details[0][0])).toEqual(["y", "x"]);
  const { frame } = layOutPanels(chart, 680).panels[0];
  expect(frame.x(2) - frame.x(1)).toBeCloseTo(frame.y(1) - frame.y(2), 9);
});

test.each([
  ["x,y\n1,10\n10,1000\n100,100000\n", { log: "xy" }, ["log₁₀ y = 2 log₁₀ x + 1", "x (log scale)"]],
  [
    "x,y\n2024-01-01,1\n2024-01-11,6\n2024-01-21,11\n",
    {},
    ["y = 0.5 (x − 2024-01-01) + 1", "Slopes are per day."],
  ],
  [
    "x,y\n2020-01-01,0\n2024-01-01,8\n",
    { per: "year" },
    ["y = 2 (x − 2021-01-01) + 2.004", "Slopes are per year."],
  ],
  ["x,y\n09:30:00,1\n10:00:00,2\n11:00:00,4\n", { per: "hour" }, ["y = 2 (x − 10:00:00) + 2", "10:30"]],
])("the equation and the axes of %j use the table's terms", async (text, job, expected) => {
  expect(getTexts(await createFigure(text, { ...job, ...VERTICAL }))).toEqual(
    expect.arrayContaining(expected),
  );
});

test("points of weight 0 have their own marker", async () => {
  const chart = await createTestChart("x,y,w\n1,1,1\n2,2,3\n3,9,0\n", { weights: "w" });
  expect(getLegendNames(chart)).toEqual(expect.arrayContaining(["Points (2)", "Weight 0 (1)"]));
});

test.each([
  [{ exclude: [42, 43] }, "Excluded"],
  [{ outliers: "exclude", ...VERTICAL }, "Outliers"],
])("under %j an omitted point stays in view unless it would compress the others", async (job, name) => {
  const figure = await createFigure(`${NOISY_CSV}20,60,a\n20,1e6,a\n`, job, { view: "residuals" });
  expect(new Set(figure.points.map(({ row }) => row).filter((row) => row > 41))).toEqual(new Set([42]));
  expect(getTexts(figure)).toContain(`${name} (2, 1 beyond the axes)`);
});
