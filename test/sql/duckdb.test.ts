import { DuckDBConnection } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { fitQuery } from "../../src/sql/index.ts";
import { testEngine } from "../support/engine-suite.ts";
import { expectReference, FIXTURES, readReferences } from "../support/reference.ts";

const connection = await DuckDBConnection.create();
const run = async (sql) => (await connection.runAndReadAll(sql)).getRowObjects();
const columns = { dialect: "duckdb", table: "samples", x: "x", y: "y" };

testEngine("duckdb", run);

test("a driver that gives every number as a string gives the same fits", async () => {
  const runAsText = async (sql) =>
    (await run(sql)).map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [key, value?.toString()])),
    );
  const [actual] = await fitQuery(runAsText, columns);
  expect(actual).toEqual((await fitQuery(run, columns))[0]);
});

test.each(readReferences(`${FIXTURES}/numeric`))("$name is right", async (file) => {
  await run("CREATE OR REPLACE TABLE hard (x DOUBLE, y DOUBLE, w DOUBLE)");
  for (const [i, x] of file.x.entries())
    await run(`INSERT INTO hard VALUES ('${x}', '${file.y[i]}', '${file.weights?.[i] ?? 1}')`);
  for (const entry of file.expect) {
    const weights = entry.options.weighted ? "w" : undefined;
    const [outcome] = await Promise.allSettled([
      fitQuery(run, { ...columns, table: "hard", method: entry.method, weights }),
    ]);
    const replay = () => {
      if (outcome.reason) throw outcome.reason;
      return outcome.value[0];
    };
    expectReference(replay, entry);
  }
});

test.each([
  [{ dialect: "mysql" }, /duckdb, postgresql, spark/],
  [{ x: undefined }, /^x is undefined/],
  [{ table: [] }, /^table is/],
  [{ method: "york" }, /vertical, total, deming/],
  [{ level: 95 }, /^level/],
  [{ groupBy: "g" }, /no option "groupBy"/],
])("%o is refused before any query", async (change, message) => {
  const runUnexpectedly = () => expect.unreachable();
  await expect(fitQuery(runUnexpectedly, { ...columns, ...change })).rejects.toThrow(message);
});

test("rows in the wrong shape are named as such", async () => {
  const runAsArrays = async (sql) => (await connection.runAndReadAll(sql)).getRows();
  await expect(fitQuery(runAsArrays, columns)).rejects.toThrow(/object keyed by column/);
  await expect(fitQuery((sql) => connection.run(sql), columns)).rejects.toThrow(/an array of rows/);
});
