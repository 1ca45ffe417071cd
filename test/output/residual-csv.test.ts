import Papa from "papaparse";
import { expect, test } from "vitest";
import { runJob } from "../../src/job/run.ts";
import { generateResidualCsv } from "../../src/output/residual-csv.ts";
import { openTable } from "../../src/table/table.ts";

async function createCsv(text, job) {
  const outcome = await runJob(
    await openTable(text),
    { kind: "fit", method: ["vertical"], ...job },
    { keepRows: true },
  );
  return { outcome, csv: [...generateResidualCsv(outcome)].join("") };
}

const parseCsv = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

test("keeps the table's order, and prefixes text that a spreadsheet would run", async () => {
  const { csv } = await createCsv("@g,x,y,note\n=A1,0,0,-1e-3\nb,5,5,+cmd\n=A1,1,3,\n=A1,2,0,a;b", {
    by: ["@g"],
  });
  expect(csv.split("\n")).toEqual([
    `row,"'@g",x,y,fitted,residual,distance,status,reason,note`,
    `2,"'=A1",0,0,1,-1,-1,fitted,,-1e-3`,
    `3,b,5,5,,,,fitted,,"'+cmd"`,
    `4,"'=A1",1,3,1,2,2,fitted,,`,
    `5,"'=A1",2,0,1,-1,-1,fitted,,"a;b"`,
    "",
  ]);
});

test("keeps skipped and excluded rows, other columns and the values before the logarithm", async () => {
  const text = "id,x,y,status\nä,1,10,ok\nb,2,NA,lost\nc,10,110,ok\nd,20,<5,ok\ne,30,7,odd\nf,100,990,ok";
  const { csv } = await createCsv(text, { x: "x", y: "y", log: "xy", exclude: [6], skipInvalid: true });
  expect(csv[0]).toBe("\uFEFF");
  const rows = parseCsv(csv);
  expect(rows.map((row) => [row.row, row.id, row.y, row.status, row["status (table)"]])).toEqual([
    ["2", "ä", "10", "fitted", "ok"],
    ["3", "b", "NA", "skipped", "lost"],
    ["4", "c", "110", "fitted", "ok"],
    ["5", "d", "<5", "skipped", "ok"],
    ["6", "e", "7", "excluded", "odd"],
    ["7", "f", "990", "fitted", "ok"],
  ]);
  expect(rows.map(({ reason }) => reason !== "")).toEqual(rows.map(({ status }) => status !== "fitted"));
  expect(rows[2]["log10(x)"]).toBe("1");
});

test.each([
  ["vertical", "residual", {}],
  ["total", "distance", {}],
  ["york", "standardized", { sx: 0.5, sy: 0.02 }],
])("far from the origin, the %s fit's squared %s sums to its error", async (method, column, options) => {
  const rows = Array.from({ length: 20 }, (_, i) => [1.7e15 + 8 * i, 2 + 0.01 * i + 0.02 * Math.sin(i)]);
  const { csv, outcome } = await createCsv(`x,y\n${rows.join("\n")}`, { method: [method], ...options });
  const sum = parseCsv(csv).reduce((total, row) => total + Number(row[column]) ** 2, 0);
  expect(sum / outcome.groups[0].fits[0].error).toBeCloseTo(1, 9);
});
