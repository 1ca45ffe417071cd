import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { runJob } from "../../src/job/run.ts";
import { collectFitNotes } from "../../src/output/notes.ts";
import { createResultTables } from "../../src/output/tables/index.ts";
import { openTable } from "../../src/table/table.ts";

const NOISE = [0.3, -1.1, 0.8, 0.1, -0.6, 1.2, -0.4, -0.9, 0.5, 0.2];
const createCsv = (getRow) => `x,y\n${NOISE.map((noise, i) => getRow(i + 1, noise)).join("\n")}`;
const LINE = createCsv((x, noise) => [10 * x, 11 * x + noise]);

const runFit = async (text, job = {}) => runJob(await openTable(text), { kind: "fit", ...job });

/** Each table's rows, as objects keyed by column name. */
async function getTables(text, job?) {
  const tables = createResultTables(await runFit(text, job));
  const toObject = (head, row) => Object.fromEntries(head.map((name, i) => [name, row[i]]));
  return Object.fromEntries(tables.map(({ id, head, rows }) => [id, rows.map((row) => toObject(head, row))]));
}

test.each([
  [{}, []],
  [{ at: [5] }, ["predictions"]],
  [{ nullSlope: 0 }, ["slope-test"]],
  [{ weights: "1/x" }, ["calibration"]],
  [{ atY: [[50]] }, ["calibration", "unknowns"]],
  [{ agreement: true }, ["agreement", "differences"]],
  [{ agreement: true, log: "y" }, []],
])("%j adds the tables %j", async (job, ids) => {
  expect(Object.keys(await getTables(LINE, job))).toEqual(["fits", ...ids]);
});

test("shows y − x only in a method comparison", async () => {
  const getPrediction = async (job) => (await getTables(LINE, { at: [50], ...job })).predictions[0];
  expect(await getPrediction({})).not.toHaveProperty("y − x");
  expect(Number((await getPrediction({ agreement: true }))["y − x"])).toBeCloseTo(5, 0);
});

describe("differences", () => {
  test("have a mean that is rounded by its own error", async () => {
    const text = createCsv((x, noise) => [10_000 * x, 10_000 * x + 423.4 + 200 * (noise - 0.01)]);
    expect((await getTables(text, { agreement: true })).differences[0].mean).toBe("423");
  });

  test("are percentages under proportional errors, and ratios under logarithms", async () => {
    const proportional = await getTables(LINE, {
      method: ["deming"],
      errors: "proportional",
      agreement: true,
    });
    expect(proportional.differences.map(({ difference }) => difference)).toEqual(["y − x, % of mean"]);
    const [ratio] = (await getTables(LINE, { log: "xy", agreement: true })).differences;
    expect([ratio.difference, Number(ratio.mean)]).toEqual(["y / x", expect.closeTo(1.1, 1)]);
  });
});

test("gives predictions and unknowns in the table's units under logarithms", async () => {
  const text = createCsv((x, noise) => [x, 100 * x ** 2 * (1 + noise / 1000)]);
  const { predictions, unknowns } = await getTables(text, { log: "xy", at: [3], atY: [[2500]] });
  expect(predictions[0]["at x"]).toBe("3");
  expect(Number(predictions[0].y) / 900).toBeCloseTo(1, 2);
  expect(Number(unknowns[0].x)).toBeCloseTo(5, 1);
});

test("never prints a p-value as 0", async () => {
  const text = `x,y\n${Array.from({ length: 2000 }, (_, i) => [i, i + NOISE[i % 10]]).join("\n")}`;
  expect((await getTables(text, { nullSlope: 0 }))["slope-test"][0]["p of slope = 0"]).toBe("< 1e-300");
});

test("adds an equation that reproduces the line where x is far from 0", async () => {
  const text = createCsv((i, noise) => [2010 + i, 800 + 12 * i + 30 * noise]);
  const [{ equation }] = (await getTables(text, { method: ["vertical"] })).equations;
  const expression = equation
    .replace("y =", "")
    .replaceAll("−", "-")
    .replace(/(\d) ?([x(])/, "$1 * $2");
  const { centroid } = (await runFit(text)).groups[0].fits[0];
  expect(new Function("x", `return ${expression}`)(centroid[0])).toBeCloseTo(centroid[1], 0);
});

test("shows the vertical fit of the robust method's inliers", async () => {
  const { fits } = await getTables(`${LINE}\n55,500`, { method: ["robust"] });
  const expected = analyze(
    NOISE.map((noise, i) => [10 * (i + 1), 11 * (i + 1) + noise]),
    { method: "vertical" },
  );
  expect(fits.map(({ method, n }) => [method, n])).toEqual([
    ["robust", "10"],
    ["vertical (inliers)", "10"],
  ]);
  expect(Number.parseFloat(fits[1].slope)).toBeCloseTo(expected.slope, 3);
});

test("omits a note about a statistic that no table shows", async () => {
  const text = createCsv((x, noise) => [x - 5, x - 5 + noise]);
  const job = { method: ["passing-bablok"] };
  const outcome = await runFit(text, job);
  expect(outcome.groups[0].fits[0].notes.join()).toMatch(/percent/);
  expect(collectFitNotes(outcome).join()).not.toMatch(/percent/);
});

describe("a value of x", () => {
  const DATED = createCsv((i, noise) => [`${2010 + i}-01-01`, i + noise]);

  test("may be a date, whatever the unit of the slope", async () => {
    const [prediction] = (await getTables(DATED, { at: ["2030-01-01"], per: "year" })).predictions;
    expect([prediction["at x"], Number(prediction.y)]).toEqual(["2030-01-01", expect.closeTo(20, 0)]);
  });

  test.each([
    [LINE, "2030-01-01", /x holds numbers/],
    [DATED, "12:30", /x holds dates/],
    [DATED, 2030, /such as 2030-01-01/],
  ])("of another kind than the column is refused (%#)", async (text, x, message) => {
    await expect(runFit(text, { at: [x] })).rejects.toThrow(message);
  });
});
