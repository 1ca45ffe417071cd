import { createRandom } from "../../src/core/random.ts";
import { runJob } from "../../src/job/run.ts";
import { computeLayout } from "../../src/plot/layout.ts";
import { createChart } from "../../src/plot/views.ts";
import { openTable } from "../../src/table/table.ts";

export function createCsv(header, rowCount, getCells) {
  return `${header}\n${Array.from({ length: rowCount }, (_, i) => getCells(i).join(",")).join("\n")}\n`;
}

const random = createRandom(5);

/** 40 rows on lines 2 to 41, in two groups. */
export const NOISY_CSV = createCsv("x,y,site", 40, (i) => [
  i + 10,
  1.1 * (i + 10) + 2 * random.normal(),
  "ab"[i % 2],
]);

export async function createOutcome(text, job = {}, { readOptions, ...runOptions } = {}) {
  return runJob(await openTable(text, readOptions), { kind: "fit", ...job }, runOptions);
}

export async function createTestChart(text, job = {}, figureOptions = {}) {
  return createChart(await createOutcome(text, job), figureOptions);
}

export async function createFigure(text, job = {}, figureOptions = {}, width = 680) {
  return computeLayout(await createTestChart(text, job, figureOptions), width);
}

export const getTexts = (figure) => figure.labels.map(({ text }) => text);

export const getLegendNames = (chart) => chart.legend.map(({ name }) => name);

/** The vertices of a path that has only straight segments. */
export function getVertices({ d }) {
  return [...d.matchAll(/([\d.]+) ([\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
}
