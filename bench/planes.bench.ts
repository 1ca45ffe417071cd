// fitPlane beside NumPy's eigh of cov.
import assert from "node:assert/strict";
import { createRandom } from "../src/core/random.ts";
import { fitPlane } from "../src/index.ts";
import { runPeer } from "./support/peers.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

const random = createRandom(1);
const rows = Array.from({ length: 1e6 }, () => {
  const [x, y] = [100 * random.uniform(), 100 * random.uniform()];
  return [612_345 + x, 5_412_345 + y, 0.3 * x - 0.2 * y + 0.05 * random.normal()];
});
const [x, y, z] = [0, 1, 2].map((axis) => Float64Array.from(rows, (row) => row[axis]));

const numpy = runPeer<{ ms: number; normal: number[] }>("plane.py", rows);
if (numpy) {
  const cosine = fitPlane(rows).normal.reduce((sum, value, axis) => sum + value * numpy.normal[axis], 0);
  assert.ok(1 - Math.abs(cosine) < 1e-12, `the normals differ: cosine ${cosine}`);
}
const times = {
  ...measureContenders(
    { rows: () => fitPlane(rows), columns: () => fitPlane({ x, y, z }) },
    { roundMs: 100 },
  ),
  // Timed separately, because its allocations would slow the others through garbage collection.
  ...measureContenders(
    { 'columns, outliers: "exclude"': () => fitPlane({ x, y, z }, { outliers: "exclude" }) },
    { rounds: 3 },
  ),
};
printTable(
  "fitPlane on a million points",
  Object.entries(times).map(([input, ms]) => ({
    input,
    ms,
    "NumPy, ms": numpy?.ms,
    "times as fast": numpy && numpy.ms / ms,
  })),
);
