// The pages in examples/, opened as files, against the real chart libraries.
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { launchBrowser } from "../support/browser.ts";

// These run in the page. Each gives the drawn vertices in data coordinates, through the library's own scales.

const READ_SVG = `(invertX, invertY) => {
  const getPath = (name) => document.querySelector("path." + name + ", ." + name + " > path").getAttribute("d");
  const readVertices = (name) =>
    [...getPath(name).matchAll(/([-\\d.]+),([-\\d.]+)/g)].map(([, left, top]) => [+invertX(+left), invertY(+top)]);
  return { line: readVertices("trend"), band: readVertices("band"), segmentCount: getPath("data").split("M").length - 1 };
}`;

function readCanvas() {
  const chart = Chart.getChart(document.querySelector("canvas"));
  const { x, y } = chart.scales;
  const readVertices = (index) =>
    chart
      .getDatasetMeta(index)
      .data.map((point) => [x.getValueForPixel(point.x), y.getValueForPixel(point.y)]);
  return {
    line: readVertices(0),
    band: [...readVertices(3), ...readVertices(2)],
    segmentCount: chart.getDatasetMeta(1).dataset.segments.length,
  };
}

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

test.each([
  ["observable-plot", `(${READ_SVG})(plot.scale("x").invert, plot.scale("y").invert)`],
  ["d3", `(${READ_SVG})(x.invert, y.invert)`],
  ["chart-js", readCanvas],
])("%s.html draws the fitted line, its band and the gap", async (name, readDrawing) => {
  const page = await browser.newPage({ timezoneId: "America/New_York" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(pathToFileURL(`examples/${name}.html`).href);
  expect(errors).toEqual([]);
  const { line, band, segmentCount } = await page.evaluate(readDrawing);
  const data = await page.evaluate("data");
  const predict = (at) =>
    analyze(data, { method: "vertical", x: "date", y: "level", missing: "skip", at }).predictions[0];

  expect([segmentCount, line.length, band.length]).toEqual([2, 50, 100]);
  const minutesFromEnds = [0, -1].map((index) => Math.abs(line.at(index)[0] - data.at(index).date) / 60_000);
  expect(Math.max(...minutesFromEnds)).toBeLessThan(10);
  for (const [x, y] of line) expect(y).toBeCloseTo(predict(x).y, 3);
  // The outline follows the upper limit, then the lower one.
  for (const [i, [x, y]] of band.entries()) expect(y).toBeCloseTo(predict(x).yCI[i < 50 ? 1 : 0], 3);
});
