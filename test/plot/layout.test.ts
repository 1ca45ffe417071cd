import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { computeLayout } from "../../src/plot/layout.ts";
import { findNearestRow, locateRow } from "../../src/plot/picking.ts";
import { renderSvg } from "../../src/plot/svg.tsx";
import { measureText } from "../../src/plot/text.ts";
import { createChart, getAvailableViews } from "../../src/plot/views.ts";
import { createCsv, createFigure, createOutcome, getTexts, NOISY_CSV } from "./support.ts";

test("the user's titles replace the defaults, unless they are blank", async () => {
  const texts = getTexts(
    await createFigure(NOISY_CSV, {}, { title: "Spring", xLabel: "Load (N)", yLabel: " " }),
  );
  expect(texts).toEqual(expect.arrayContaining(["Spring", "Load (N)", "y"]));
  expect(texts).not.toContain("x");
});

test("coincident points are counted beside a larger marker, and each can be picked", async () => {
  const figure = await createFigure(`x,y\n100,100\n300,500\n${"200,200\n".repeat(7)}`);
  expect(getTexts(figure)).toEqual(
    expect.arrayContaining(
      ["7", "Numbers count coincident points."].map((text) => expect.stringContaining(text)),
    ),
  );
  expect(figure.labels.find(({ hasHalo }) => hasHalo).text).toBe("7");
  expect(figure.points).toHaveLength(9);
});

test("many points give a small file, in which every row can be located and picked", async () => {
  const random = createRandom(5);
  const text = createCsv("x,y", 50_000, (i) => {
    const value = random.normal();
    return i === 7 ? [0, 4] : [value + 0.2 * random.normal(), value + 0.2 * random.normal()];
  });
  const outcome = await createOutcome(text, { exclude: [100] });
  expect(renderSvg(outcome).length).toBeLessThan(80_000);
  const chart = createChart(outcome);
  const markedRows = computeLayout(chart, 680).points.map(({ row }) => row);
  expect(markedRows).toEqual(expect.arrayContaining([9, 100]));
  expect(markedRows).not.toContain(5000);
  const position = locateRow(chart, 680, 5000);
  expect(findNearestRow(chart, 680, position.left, position.top, 10)).toEqual(position);
  expect(findNearestRow(chart, 680, -100, -100, 10)).toBeUndefined();
});

test.each([320, 680])(
  "long names stay inside a figure %i pixels wide, and no equation is cut",
  async (width) => {
    const lengthenName = (name) => `${name} ${"with a long name 名前 ".repeat(12)}(mg/L)`;
    const header = [lengthenName("a"), lengthenName("b"), "g"].join();
    const outcome = await createOutcome(
      createCsv(header, 12, (i) => [1990 + i, i * i, lengthenName(`g${i % 2}`)]),
      { by: ["g"] },
    );
    const chart = createChart(outcome, { view: "residuals", title: lengthenName("Title") });
    const figure = computeLayout(chart, width);
    for (const { text, x, y, size, anchor } of figure.labels.filter(({ isRotated }) => !isRotated)) {
      const start = x - measureText(text, size) * ({ middle: 0.5, end: 1 }[anchor] ?? 0);
      expect(start).toBeGreaterThanOrEqual(0);
      expect(start + measureText(text, size)).toBeLessThanOrEqual(width);
      expect(y).toBeLessThan(figure.height);
    }
    expect(getTexts(figure).some((label) => /….*\(mg\/L\)$/.test(label))).toBe(true);
    expect(getTexts(figure).join(" ")).toContain(chart.legend[0].details[0]);
  },
);

test("the SVG has literal colors, and names its source and settings", async () => {
  const outcome = await createOutcome(NOISY_CSV, { method: ["deming"], varianceRatio: 4, exclude: [7] });
  const svg = renderSvg(outcome, {}, { source: "assays.csv" });
  expect(svg).not.toMatch(/var\(|currentColor|class=/);
  const description = /<desc>(.*)<\/desc>/s.exec(svg)[1];
  for (const pattern of [
    /^orthofit \d/,
    /Source: assays.csv/,
    /Method: deming/,
    /variance.*: 4$/m,
    /Excluded rows: 7/,
    /\(default\)/,
  ]) {
    expect(description).toMatch(pattern);
  }
});

const HARD_INPUTS = readdirSync("test/fixtures/numeric").filter((file) => file !== "no-points.json");

test.each(HARD_INPUTS)("the hard input %s is drawn with finite numbers in every view", async (file) => {
  const { x, y } = JSON.parse(readFileSync(`test/fixtures/numeric/${file}`, "utf8"));
  const outcome = await createOutcome(
    createCsv("x,y", x.length, (i) => [x[i], y[i]]),
    {},
    { readOptions: { na: ["none"] } },
  );
  for (const view of getAvailableViews(outcome)) {
    expect(renderSvg(outcome, { view })).not.toMatch(/NaN|Infinity|undefined/);
  }
});
