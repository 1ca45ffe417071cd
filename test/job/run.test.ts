import { describe, expect, test } from "vitest";
import { analyze } from "../../src/inference/analyze.ts";
import { BATCH_ROW_COUNT, GROUPED_BATCH_ROW_COUNT } from "../../src/job/read.ts";
import { runJob } from "../../src/job/run.ts";
import { UsageError } from "../../src/job/usage-error.ts";
import { validateJob } from "../../src/job/validate.ts";
import { createResultTables } from "../../src/output/tables/index.ts";
import { openTable } from "../../src/table/table.ts";

const run = async (text, job, options?) => runJob(await openTable(text), { kind: "fit", ...job }, options);
const TABLE = "x,y,e\n1,10,2\n10,150,4\n100,900,6\n1000,12000,2";
const POINTS = { x: [1, 10, 100, 1000], y: [10, 150, 900, 12000] };

test("gives each method its own options, and the library's report", async () => {
  const { groups } = await run(TABLE, { method: ["total", "deming"], varianceRatio: 4, level: 0.9 });
  expect(groups[0].fits).toEqual([
    analyze(POINTS, { method: "total", level: 0.9 }),
    analyze(POINTS, { method: "deming", varianceRatio: 4, level: 0.9 }),
  ]);
});

test.each([
  ["1sigma", undefined, 4],
  ["2sigma", undefined, 2],
  ["percent", undefined, 6],
  ["2sigma-percent", undefined, 3],
  ["percent", "y", 0.04 / Math.LN10],
])("turns errors stated as %s (log: %s) into 1σ", async (errorsAs, log, sigma) => {
  const { groups } = await run(TABLE, { method: ["york"], sx: 1, sy: "e", errorsAs, log });
  expect(groups[0].points.sy[1]).toBeCloseTo(sigma, 12);
});

test("takes the logarithm of the points and of `at`, and names a line that has none", async () => {
  const [fit] = (await run("x,y\n1,2\n10,200\n100,20000", { log: "xy", at: [1000] })).groups[0].fits;
  expect(10 ** fit.predictions[0].y).toBeCloseTo(2e6, 3);
  await expect(run("x,y\n1,2\n3,0", { log: "y" })).rejects.toThrow(/Line 3, column "y"/);
});

test("leaves out lines on request, readable or not", async () => {
  const { groups, excluded } = await run("x,y\n1,1\n2,<1\n3,9\n4,4", { exclude: [3, 4] });
  expect(groups[0].fits[0].slope).toBe(1);
  expect(excluded).toEqual([{ line: 4, x: 3, y: 9 }]);
});

test.each([
  { varianceRatio: 2 },
  { errorsAs: "2sigma" },
  { level: 95 },

  { kind: "lines", level: 0.9 },
  { log: "x", at: [0] },
])("refuses the job %j before any table is read", (job) =>
  expect(() => validateJob({ kind: "fit", ...job })).toThrow(UsageError),
);

test("refuses to leave out a line that is not there", () =>
  expect(run(TABLE, { exclude: [9] })).rejects.toThrow(/Line 9 is not a row/));

test("names the line of a point that a method refuses", async () => {
  const { groups } = await run("x,y\n1,2\n\n0,4\n3,7", { method: ["deming"], errors: "proportional" });
  expect(groups[0].fits[0].message).toMatch(/^x on line 4 is 0/);
});

test("takes two spellings of one accented name for one group", async () => {
  const { groups } = await run("g,x,y\ne\u0301,1,2\n\u00e9,2,3", { by: ["g"] });
  expect(groups.map(({ name }) => name)).toEqual(["\u00e9"]);
});

test("refuses more groups than the limit", async () => {
  const text = `g,x,y\n${Array.from({ length: 100_001 }, (_, i) => `g${i},1,2`).join("\n")}`;
  await expect(run(text, { by: ["g"] })).rejects.toThrow(/Line 100002.*100,000 groups/);
});

describe("streaming", () => {
  // One group starts after the first batch, and one is too small to be summarized.
  function createText(batchRowCount) {
    const getGroup = (i) => (i % 10_000 === 7 ? "rare" : i > batchRowCount ? "late" : i % 3);
    const formatRow = (i) =>
      `${getGroup(i)},${1.7e12 + i},${(i / 2 + ((i * 7919) % 1000)).toFixed(1)},${1 + (i % 4)}`;
    return `g,x,y,w\n${Array.from({ length: batchRowCount + 5000 }, (_, i) => formatRow(i)).join("\n")}`;
  }
  const text = createText(BATCH_ROW_COUNT);

  test.each([{}, { by: ["g"], weights: "w" }])(
    "keeps no points and prints the same for %j",
    async (settings) => {
      const job = { method: ["vertical", "total", "deming", "reduced-major-axis"], ...settings };
      const input = settings.by ? createText(GROUPED_BATCH_ROW_COUNT) : text;
      const [streamed, held] = [await run(input, job, { mayStream: true }), await run(input, job)];
      expect(streamed.groups[0].points).toBeUndefined();
      expect(createResultTables(streamed)).toEqual(createResultTables(held));
    },
  );

  test("from a pipe, gives Deming nearly the intervals of a file", async () => {
    const table = { ...(await openTable(text)), canRepeat: false };
    const [fit] = (await runJob(table, { kind: "fit", method: ["deming"] }, { mayStream: true })).groups[0]
      .fits;
    const [held] = (await run(text, { method: ["deming"] })).groups[0].fits;
    expect(fit.slopeSE / held.slopeSE).toBeCloseTo(1, 3);
  });
});

test("takes a clock time in `at` on the day of the data", async () => {
  const job = { method: ["vertical"], per: "minute", at: ["00:02", "23:57"] };
  const [fit] = (await run("t,y\n23:58,1\n23:59,2\n00:00,3\n00:01,4", job)).groups[0].fits;
  expect(fit.predictions.map(({ y }) => y)).toEqual([expect.closeTo(5, 9), expect.closeTo(0, 9)]);
});

test.each([
  {},
  { through: [0, 0] },
  { nullSlope: -1 },
  { weights: "w", intervals: "sandwich" },
  { outliers: "exclude" },
])("a method's report does not depend on the other methods of the job, for %j", async (settings) => {
  const formatRow = (i) => `${i},${i === 9 ? 90 : i + ((i * i * 7) % 11) * (1 + i / 10)},${1 + (i % 3)}`;
  const text = `x,y,w\n${Array.from({ length: 30 }, (_, i) => formatRow(i)).join("\n")}`;
  const fitMethods = async (method) => (await run(text, { method, ...settings })).groups[0].fits;
  const [[vertical], [total]] = [await fitMethods(["vertical"]), await fitMethods(["total"])];
  expect(total.slopePValue).toBeGreaterThan(0);
  expect(await fitMethods(["vertical", "total"])).toEqual([vertical, total]);
  expect(await fitMethods(["total", "vertical"])).toEqual([total, vertical]);
});
