// The cost of each input form beside d3-regression, which also takes accessors and dates, and the import time.
import { equal } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Float64, Table, TimestampMillisecond, vectorFromArray } from "apache-arrow";
import { regressionLinear } from "d3-regression";
import { fitVertical } from "../src/index.ts";
import { generateNoisyLine } from "./support/data.ts";
import { printTable } from "./support/table.ts";
import { computeMedian, measureContenders } from "./support/timing.ts";

function measureForms(n: number): Record<string, number> {
  const y = generateNoisyLine(n).x.map((noise, i) => noise + i);
  const x = y.map((_, i) => 1.7e12 + 60_000 * i);
  const rows = Array.from(x, (time, i) => ({ time, date: new Date(time), value: y[i] }));
  const objects = rows.map(({ time, value }) => ({ x: time, y: value }));
  const rowsWithGaps = rows.flatMap((row, i) => (i % 20 === 1 ? [{ ...row, value: null }, row] : [row]));
  const instants = rows.map(({ date }) => date.toTemporalInstant());
  const bigInts = BigInt64Array.from(x, BigInt);
  const table = new Table({
    time: vectorFromArray([...x], new Float64()),
    date: vectorFromArray(
      rows.map(({ date }) => date),
      new TimestampMillisecond(),
    ),
    value: vectorFromArray([...y], new Float64()),
  });
  const accessors = { x: (row) => row.time, y: (row) => row.value };
  const forms = {
    Float64Array: () => fitVertical({ x, y }),
    "{ x, y } objects": () => fitVertical(objects),
    accessors: () => fitVertical(rows, accessors),
    "field names": () => fitVertical(rows, { x: "time", y: "value" }),
    "field names, 5% missing": () => fitVertical(rowsWithGaps, { x: "time", y: "value", missing: "skip" }),
    "field names, Date": () => fitVertical(rows, { x: "date", y: "value" }),
    "an iterator": () => fitVertical(objects.values()),
    "Temporal.Instant": () => fitVertical({ x: instants, y }),
    BigInt64Array: () => fitVertical({ x: bigInts, y }),
    "Arrow, Float64": () => fitVertical(table, { x: "time", y: "value" }),
    "Arrow, Timestamp": () => fitVertical(table, { x: "date", y: "value" }),
  };
  const expected = fitVertical({ x, y }).slope.toPrecision(10);
  for (const [name, fit] of Object.entries(forms)) equal(fit().slope.toPrecision(10), expected, name);
  const [d3Numbers, d3Dates] = [accessors.x, (row) => row.date].map((getX) =>
    regressionLinear().x(getX).y(accessors.y),
  );
  return measureContenders({
    ...forms,
    "d3-regression, accessors": () => d3Numbers(rows),
    "d3-regression, Date": () => d3Dates(rows),
  });
}

const [small, large] = [100, 1e5].map(measureForms);
printTable(
  "fitVertical, nanoseconds per point, with all forms in one process",
  Object.keys(small).map((input) => ({
    input,
    "n = 100": small[input] * 1e4,
    "n = 100,000": large[input] * 10,
  })),
);

const IMPORT_PROGRAM =
  'const start = performance.now(); await import("orthofit"); console.log(String(performance.now() - start));';
const importTimes = Array.from({ length: 15 }, () =>
  Number(
    execFileSync(process.execPath, ["--input-type=module", "--eval", IMPORT_PROGRAM], { encoding: "utf8" }),
  ),
);
printTable("Importing the built library in a new process", [
  { runs: importTimes.length, "median, ms": computeMedian(importTimes) },
]);
