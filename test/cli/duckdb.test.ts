import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { beforeAll, expect, test } from "vitest";
import { createCommandDirectory } from "../support/command.ts";

const { path, orthofit, json, write } = createCommandDirectory();
const rows = Array.from(
  { length: 1500 },
  (_, i) => `${"cab"[i % 3]},${1.7e12 + i},${i / 4 + ((i * 31) % 17)}`,
);
const CLEAN = `site,x,y\n${rows.join("\n")}\n`;
const roundFits = ({ fits }) =>
  fits.map(({ group, n, slope, slopeSE }) => [group, n, slope?.toPrecision(9), slopeSE?.toPrecision(7)]);

beforeAll(async () => {
  write("it's [1].csv", CLEAN);
  write("clean.csv", CLEAN);
  write("gaps.csv", `${CLEAN}a,,3\n`);
  const connection = await (await DuckDBInstance.create()).connect();
  const copy = (query, name) => connection.run(`COPY (${query}) TO '${path(name)}'`);
  await copy(`FROM '${path("gaps.csv")}' LIMIT 700`, "part1.parquet");
  await copy(`FROM '${path("gaps.csv")}' OFFSET 700`, "part2.parquet");
  await copy(
    "SELECT DATE '2024-01-01' + i::INT AS t, (2 * i)::DECIMAL(9, 3) AS v FROM range(5) r(i)",
    "dates.parquet",
  );
});

test.each(["", " --by site --intervals classical"])(
  "--engine duckdb%s gives the default reader's lines",
  (by) => {
    const loaded = json(`clean.csv --engine duckdb${by}`);
    expect(loaded.notes).toEqual([]);
    expect(roundFits(loaded)).toEqual(roundFits(json(`clean.csv${by}`)));
  },
);

test("takes any file name as it is", () => {
  expect(orthofit(["it's [1].csv", "--engine", "duckdb"])).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  "a,NA,3",
  "a,1_000,3",
  "a,1,+-3",
  "a,inf,3",
  "a,1,-9999",
  "Total,1,3",
  "#a,1,3",
  "a,1,3,4",
  "a,1",
  'a,"1,5",3',
  `,${1500 * 1.7e12 + 1124250},293065`,
])("a late row %s is handled as the default reader handles it", (row) => {
  write("odd.csv", `${CLEAN}${row}\n`);
  const [plain, duck] = [orthofit("odd.csv"), orthofit("odd.csv --engine duckdb")];
  expect(duck).toMatchObject({ status: plain.status, stdout: plain.stdout });
  expect(duck.stderr).toContain(plain.stderr);
});

test.each(["--by site --intervals classical", "--method theil-sen,deming --by site"])(
  "Parquet files by pattern, with %s, give what CSV gives",
  (args) => {
    const parquet = json(`part*.parquet ${args}`);
    expect(parquet.skipped).toBe(1);
    expect(roundFits(parquet)).toEqual(roundFits(json(`gaps.csv ${args}`)));
  },
);

test("Parquet dates are days", () => {
  expect(json("dates.parquet").fits[0]).toMatchObject({ slope: 2, xIntercept: 19723 });
});

test("Parquet keeps nanoseconds and 64-bit keys, ignores unused types, and takes a directory as a column", async () => {
  mkdirSync(path("site=north"));
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (SELECT make_timestamp_ns(500 * i) AS t, i AS v, 9007199254740993 + i % 2 AS id,
    {a: [i]} AS nested, uuid() AS u FROM range(6) r(i)) TO '${path("site=north/typed.parquet")}'`);
  const { fits } = json(
    "site=north/typed.parquet -x t -y v --by site --by id --per second --method vertical",
  );
  expect(fits.map(({ group }) => group)).toEqual([
    ["north", "9007199254740993"],
    ["north", "9007199254740994"],
  ]);
  expect(fits[0].slope).toBeCloseTo(2e6, 3);
});

test("without DuckDB, says how to install it", () => {
  cpSync("dist/cli", path("alone"), { recursive: true });
  const { status, stderr } = spawnSync(process.execPath, [path("alone/main.js"), path("part1.parquet")], {
    encoding: "utf8",
    env: {},
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("npm install @duckdb/node-api")]);
});
