// The built command as a whole process, beside Miller and Polars where they are installed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { writeXlsx } from "hucre/xlsx";
import { generateNoisyLine } from "./support/data.ts";
import { printTable } from "./support/table.ts";
import { computeMedian, measureContenders } from "./support/timing.ts";

type Command = readonly string[];
type ResultRow = Record<string, string | number>;

const MAIN = "dist/cli/main.js";
const PYTHON = process.env.PYTHON ?? "python3";
/** On Linux a process inherits the peak memory of the one that it was forked from, so a small one goes between. */
const FORKING_SHELL = ["sh", "-c", '"$@"; exit $?', "sh"];
const directory = mkdtempSync(join(tmpdir(), "orthofit-bench-"));

type RowFormat = (x: number, y: number, index: number) => string;

const formatSixDecimals: RowFormat = (x, y) => `${x.toFixed(6)},${y.toFixed(6)}`;
const formatMinute = (index: number): string => new Date(1.6e12 + 6e4 * index).toISOString();
/** Each is a header and a format. */
const FORMS: Record<string, [string, RowFormat]> = {
  "six decimals": ["x,y", formatSixDecimals],
  "17 digits": ["x,y", (x, y) => `${x},${y}`],
  exponents: ["x,y", (x, y) => `${x.toExponential(6)},${y.toExponential(6)}`],
  "ISO dates": ["x,y", (_, y, i) => `${formatMinute(i)},${y.toFixed(6)}`],
  "day-first dates": [
    "x,y",
    (_, y, i) => `${formatMinute(i).replace(/(.+)-(..)-(..)T(.{5}).*/, "$3/$2/$1 $4")},${y.toFixed(6)}`,
  ],
  "quoted delimiters": [
    "x,y,note",
    (x, y, i) => `${formatSixDecimals(x, y, i)},${i % 100 ? "ok" : '"a, b"'}`,
  ],
};

function writeGroupedCsv(rowCount: number, groupCount: number): string {
  return writeCsv(rowCount, "x,y,g", (x, y, i) => `${formatSixDecimals(x, y, i)},g${i % groupCount}`);
}

function writeCsv(rowCount: number, header = "x,y", format = formatSixDecimals): string {
  const path = join(mkdtempSync(join(directory, "csv-")), "points.csv");
  const { x, y } = generateNoisyLine(rowCount);
  writeFileSync(path, `${header}\n`);
  const formatRow = (i: number): string => `${format(x[i], y[i], i)}\n`;
  for (let start = 0; start < rowCount; start += 1e5)
    appendFileSync(path, Array.from(x.subarray(start, start + 1e5), (_, k) => formatRow(start + k)).join(""));
  return path;
}

/** A bare environment: settings such as NODE_EXTRA_CA_CERTS slow every start, which would flatter the ratios. */
function runCommand([program, ...args]: Command, stdout: "ignore" | "pipe" = "ignore") {
  const env = { PATH: process.env.PATH };
  return spawnSync(program, args, {
    env,
    stdio: ["ignore", stdout, "pipe"],
    encoding: "utf8",
    maxBuffer: 1e8,
  });
}

function measureCommands(commands: Record<string, Command>, rounds: number): Record<string, number> {
  const contenders = Object.entries(commands).map(([name, command]) => [name, () => runCommand(command)]);
  return measureContenders(Object.fromEntries(contenders), { rounds, roundMs: 1 });
}

/** One run, which must succeed. */
function measureRun(name: string, args: Command, nodeFlags: Command = []): ResultRow {
  const probe = join(directory, "peak.cjs");
  writeFileSync(probe, 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));');
  const start = performance.now();
  const { status, stderr } = runCommand([
    ...FORKING_SHELL,
    process.execPath,
    ...nodeFlags,
    "-r",
    probe,
    MAIN,
    ...args,
  ]);
  const elapsed = performance.now() - start;
  assert.equal(status, 0, stderr);
  return { job: name, ms: elapsed, "peak, MB": Math.round(Number(stderr.trim().split("\n").at(-1)) / 1024) };
}

/** The least time of `rounds` interleaved runs. Each peer that is installed must give the command's first slope. */
function compareWithPeers(name: string, file: string, groupColumns: Command, rounds: number): ResultRow {
  const orthofit = [process.execPath, MAIN, file, ...groupColumns.flatMap((column) => ["--by", column])];
  const [vertical, total] = JSON.parse(runCommand([...orthofit, "--json"], "pipe").stdout).fits;
  const millerGroups = groupColumns.flatMap((column) => ["-g", column]);
  const contenders: [name: string, command: Command, expectedSlope?: number][] = [
    ["orthofit", orthofit],
    [
      "Miller",
      ["mlr", "--icsv", "--oxtab", "stats2", "-a", "linreg-pca", "-f", "x,y", ...millerGroups, file],
      total.slope,
    ],
    ["Polars", [PYTHON, "bench/peers/polars_fit.py", file, ...groupColumns], vertical.slope],
  ];
  const times: Record<string, number> = {};
  for (let round = 0; round < rounds; round++) {
    for (const [contender, command, expectedSlope] of contenders) {
      const start = performance.now();
      const { status, stdout } = runCommand(command, "pipe");
      if (status !== 0) continue;
      times[contender] = Math.min(times[contender] ?? Infinity, performance.now() - start);
      if (expectedSlope === undefined) continue;
      const slope = Number(/x_y_pca_m +(\S+)/.exec(stdout)?.[1] ?? stdout);
      assert.ok(
        Math.abs(slope / expectedSlope - 1) < 1e-6,
        `${contender} gives ${slope}, expected ${expectedSlope}`,
      );
    }
  }
  return { rows: name, ...times };
}

async function writeWorkbook(rowCount: number): Promise<string> {
  const { x, y } = generateNoisyLine(rowCount);
  const path = join(directory, "points.xlsx");
  const rows = [["x", "y"], ...Array.from(x, (value, i) => [value, y[i]])];
  writeFileSync(path, await writeXlsx({ sheets: [{ name: "Points", rows }] }));
  return path;
}

async function convertToParquet(csv: string): Promise<string> {
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (FROM '${csv}') TO '${csv}.parquet'`);
  return `${csv}.parquet`;
}

try {
  const start = measureCommands(
    { node: [process.execPath, "-e", "0"], orthofit: [process.execPath, MAIN, writeCsv(30)] },
    21,
  );
  printTable("Start-up, ms", [
    { "node -e 0": start.node, "30 rows": start.orthofit, ratio: start.orthofit / start.node },
  ]);
  const [medium, large] = [writeCsv(1e5), writeCsv(5e6)];
  printTable("Whole process, ms", [
    compareWithPeers("100,000", medium, [], 5),
    compareWithPeers("1,000,000 in 10,000 groups", writeGroupedCsv(1e6, 1e4), ["g"], 5),
    compareWithPeers("5,000,000", large, [], 5),
  ]);
  printTable("One run", [
    measureRun("5,000,000 rows", [large]),
    measureRun("the same, --engine duckdb", [large, "--engine", "duckdb"]),
    measureRun("the same as Parquet", [await convertToParquet(large)]),
    measureRun(
      "100,000 groups, --json, 256 MB heap",
      [writeGroupedCsv(1e6, 1e5), "--by", "g", "--json"],
      ["--max-old-space-size=256"],
    ),
    measureRun("100,000 rows, --residuals", [medium, "--residuals", join(directory, "residuals.csv")]),
    measureRun("100,000 rows as .xlsx", [await writeWorkbook(1e5)]),
  ]);
  printTable(
    "A million rows by form, the median of three runs",
    Object.entries(FORMS).map(([name, form]) => {
      const path = writeCsv(1e6, ...form);
      return { form: name, ms: computeMedian([1, 2, 3].map(() => Number(measureRun(name, [path]).ms))) };
    }),
  );
} finally {
  rmSync(directory, { recursive: true });
}
