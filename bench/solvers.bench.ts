// The two general solvers on an array of rows, beside NumPy on its own arrays.
import { ok } from "node:assert/strict";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRandom } from "../src/core/random.ts";
import { type Solution, solveHomogeneous, solveLeastSquares } from "../src/index.ts";
import { runPeer } from "./support/peers.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

interface PeerResult extends Pick<Solution, "x" | "singularValues"> {
  readonly milliseconds: number;
}

const SHAPES = [
  [8, 9],
  [8, 8],
  [30, 3],
  [2000, 9],
  [50_000, 20],
  [1e6, 3],
  [60, 40],
  [2000, 100],
  [300, 300],
];
const TOLERANCE = 1e-9;

const random = createRandom(1);
const computeDotProduct = (first: number[], second: number[]): number =>
  first.reduce((sum, value, j) => sum + value * second[j], 0);

/** The gradient of the minimised sum must vanish. This check needs no peer. */
function assertStationary(A: number[][], b: number[] | undefined, solution: Solution): void {
  const { x, error, singularValues } = solution;
  const residuals = A.map((row, i) => computeDotProduct(row, x) - (b?.[i] ?? 0));
  const gradient = x.map((value, j) =>
    A.reduce((sum, row, i) => sum + row[j] * residuals[i], b ? 0 : -error * value),
  );
  const limit = TOLERANCE * singularValues[0] ** 2 * Math.hypot(...x);
  ok(Math.hypot(...gradient) < limit, `The gradient at x is ${gradient}; expected 0.`);
}

function assertAgreement(actual: Solution, expected: PeerResult): void {
  const sign = Math.sign(computeDotProduct(actual.x, expected.x));
  const distance = Math.hypot(...actual.x.map((value, j) => value - sign * expected.x[j]));
  ok(distance < TOLERANCE * Math.hypot(...expected.x), `x differs from NumPy's by ${distance}.`);
  expected.singularValues.forEach((value, k) => {
    const ratio = actual.singularValues[k] / value;
    ok(Math.abs(ratio - 1) < TOLERANCE, `singularValues[${k}] is ${ratio} times NumPy's.`);
  });
}

/** The matrix goes through a binary file, since JSON would take longer than the timings. */
function runNumPy(A: number[][], b: number[], solverNames: string[]): Record<string, PeerResult> | undefined {
  using directory = mkdtempDisposableSync(join(tmpdir(), "orthofit-"));
  const path = join(directory.path, "matrix.f64");
  const stride = A[0].length + 1;
  const values = new Float64Array(A.length * stride);
  for (const [i, row] of A.entries()) values.set([...row, b[i]], i * stride);
  writeFileSync(path, values);
  return runPeer("solvers.py", { path, rowCount: A.length, solverNames });
}

const rows = SHAPES.flatMap(([rowCount, columnCount]) => {
  const A = Array.from({ length: rowCount }, () => Array.from({ length: columnCount }, random.normal));
  const b = A.map((row) => row[0] + random.normal());
  const solvers: Record<string, () => Solution> = { solveHomogeneous: () => solveHomogeneous(A) };
  if (rowCount >= columnCount) solvers.solveLeastSquares = () => solveLeastSquares(A, b);
  const peerResults = runNumPy(A, b, Object.keys(solvers));
  const times = measureContenders(solvers);
  return Object.entries(solvers).map(([name, solve]) => {
    const peer = peerResults?.[name];
    assertStationary(A, name === "solveLeastSquares" ? b : undefined, solve());
    if (peer) assertAgreement(solve(), peer);
    return {
      solver: name,
      shape: `${rowCount.toLocaleString("en-US")} × ${columnCount}`,
      ms: times[name],
      "NumPy, ms": peer?.milliseconds,
      "NumPy's time over ours": peer && peer.milliseconds / times[name],
    };
  });
});

printTable(
  "Beside numpy.linalg.svd and numpy.linalg.lstsq",
  rows.toSorted((first, second) => first.solver.localeCompare(second.solver)),
);
