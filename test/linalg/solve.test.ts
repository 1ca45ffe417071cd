import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { fitTotal, fitVertical, solveHomogeneous, solveLeastSquares } from "../../src/index.ts";
import { acquireWorkspace } from "../../src/linalg/vectors.ts";
import { computeSum, generateNoisyLine, toPairs } from "../support/points.ts";
import { assertProperty, tryFit } from "../support/property.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const random = createRandom(3);
const generateVector = (length) => Array.from({ length }, random.normal);
const computeDotProduct = (row, x) => computeSum(row.map((value, j) => value * x[j]));

const generateMatrix = (rowCount, columnCount) =>
  Array.from({ length: rowCount }, () => generateVector(columnCount));

/** The Householder reflection of `vector` in the hyperplane that is orthogonal to `normal`. */
function reflectVector(vector, normal) {
  const factor = (2 * computeDotProduct(vector, normal)) / computeDotProduct(normal, normal);
  return vector.map((value, j) => value - factor * normal[j]);
}

/** Random rows orthogonal to `x`. */
function generateOrthogonalRows(x, count) {
  return generateMatrix(count, x.length).map((row) =>
    row.map((value, j) => value - (computeDotProduct(row, x) * x[j]) / computeDotProduct(x, x)),
  );
}

test("in the plane, the two problems are the two line fits", () => {
  const points = generateNoisyLine();
  const [vertical, total] = [fitVertical(points), fitTotal(points)];
  const first = solveLeastSquares(
    points.x.map((x) => [x, 1]),
    points.y,
  );
  expectClose(
    [...first.x, first.error, first.rank],
    [vertical.slope, vertical.intercept, vertical.error, 2],
    1e-12,
  );
  const second = solveHomogeneous(
    toPairs(points).map(([x, y]) => [x - total.centroid[0], y - total.centroid[1]]),
  );
  expectClose([...second.x, second.error], [-total.line.a, -total.line.b, total.error], 1e-12);
  expectClose(second.singularValues, total.eigenvalues.map(Math.sqrt), 1e-12);
});

test("Läuchli's matrix, whose AᵀA rounds to a singular one", () => {
  const e = 1e-9;
  const { x, rank, singularValues } = solveLeastSquares(
    [
      [1, 1, 1],
      [e, 0, 0],
      [0, e, 0],
      [0, 0, e],
    ],
    [6, e, 2 * e, 3 * e],
  );
  expectClose([...x, rank, ...singularValues], [1, 2, 3, 3, Math.sqrt(3), e, e], 1e-6);
  expectClose(
    solveHomogeneous([
      [1, 1],
      [e, 0],
      [0, e],
    ]).x.map(Math.abs),
    [Math.SQRT1_2, Math.SQRT1_2],
    1e-12,
  );
});

test("eight rows determine nine unknowns up to scale", () => {
  const expected = generateVector(9);
  const { x, error, rank, singularValues } = solveHomogeneous(generateOrthogonalRows(expected, 8));
  expectClose(
    x.map((value) => value / x[0]),
    expected.map((value) => value / expected[0]),
    1e-10,
  );
  expectClose([computeDotProduct(x, x), error, rank, singularValues.length], [1, 0, 8, 9], 1e-14);
});

test.each([6, 20, 60])("columns whose scales span 1e±%i are independent", (power) => {
  for (let trial = 0; trial < 100; trial++) {
    const expected = generateVector(5);
    const scales = expected.map(() => 10 ** (power * (2 * random.uniform() - 1)));
    const scaleColumns = (rows) => rows.map((row) => row.map((value, j) => value * scales[j]));
    const rows = generateMatrix(9, 5);
    const first = solveLeastSquares(
      scaleColumns(rows),
      rows.map((row) => computeDotProduct(row, expected)),
    );
    expectClose(scaleColumns([first.x])[0], expected, 1e-9);
    const [second] = scaleColumns([solveHomogeneous(scaleColumns(generateOrthogonalRows(expected, 9))).x]);
    expectClose(
      second.map((value) => value / second[0]),
      expected.map((value) => value / expected[0]),
      1e-8,
    );
  }
});

test("a solution that is not unique is rank-deficient", () => {
  const dependent = generateMatrix(500, 2).map(([a, b]) => [a, b, 0.1 * a + 1e6 * b]);
  expectFailure(() => solveLeastSquares(dependent, generateVector(500)), "rank-deficient");
  expectFailure(() => solveLeastSquares([[1, 2]], [1]), "rank-deficient");
  expectFailure(
    () =>
      solveLeastSquares(
        [
          [1, 0],
          [2, 0],
        ],
        [1, 2],
      ),
    "rank-deficient",
  );
  expectFailure(() => solveHomogeneous(generateOrthogonalRows(generateVector(9), 7)), "rank-deficient");
  expectFailure(
    () =>
      solveHomogeneous([
        [0.6, 0.8],
        [-0.8, 0.6],
      ]),
    "rank-deficient",
  );
  expectFailure(() => solveHomogeneous([[0, 0]]), "rank-deficient");
});

test("ragged or non-finite input gives an error with its index", () => {
  expectFailure(() => solveHomogeneous([[1, 2], [3]]), "invalid-input", /A\[1\]/);
  expectFailure(
    () =>
      solveHomogeneous([
        [1, 2],
        [3, NaN],
      ]),
    "invalid-input",
    /A\[1\]\[1\]/,
  );
  expectFailure(() => solveHomogeneous([]), "invalid-input");
  expectFailure(() => solveLeastSquares([[1], [2]], [1]), "invalid-input", /b has 1/);
  expectFailure(() => solveLeastSquares([[1], [2]], [1, "2"]), "invalid-input", /b\[1\]/);
});

test("a tall matrix, whose last block is partial", () => {
  const points = generateNoisyLine({ n: 1000 });
  const { x, error } = solveLeastSquares(
    points.x.map((value) => [value, 1]),
    points.y,
  );
  const expected = fitVertical(points);
  expectClose([...x, error], [expected.slope, expected.intercept, expected.error], 1e-12);
});

test("an exactly determined system has an error of exactly 0", () => {
  expect(solveLeastSquares(generateMatrix(8, 8), generateVector(8)).error).toBe(0);
  expect(solveHomogeneous(generateMatrix(8, 9)).error).toBe(0);
});

test.each([1, 3, 4, 9, 33])("row counts around the block boundaries, with %i columns", (columnCount) => {
  for (const rowCount of [255, 259, 260, 261, 264, 268, 269, 292, 293, 516, 517, 525, 800]) {
    const A = generateMatrix(rowCount, columnCount);
    const b = generateVector(rowCount);
    const { x, error, singularValues } = solveLeastSquares(A, b);
    const residuals = A.map((row, i) => computeDotProduct(row, x) - b[i]);
    const gradient = x.map((_, j) => computeSum(A.map((row, i) => row[j] * residuals[i])));
    expect(Math.hypot(...gradient)).toBeLessThan(1e-11);
    expectClose(error, computeDotProduct(residuals, residuals), 1e-13);
    expectClose(Math.hypot(...singularValues), Math.hypot(...A.map((row) => Math.hypot(...row))), 1e-13);
  }
});

test("magnitudes that grow or shrink from block to block", () => {
  const A = generateMatrix(2000, 3).map(([u, v, w], i) => [u * 1.2 ** i, i < 700 ? 0 : v, w / 1.2 ** i]);
  const b = generateVector(2000);
  const forward = solveLeastSquares(A, b);
  const backward = solveLeastSquares(A.toReversed(), b.toReversed());
  expectClose(forward.x, backward.x, 1e-10);
  expectClose(forward.singularValues, backward.singularValues, 1e-13);
});

test("a residual whose square underflows beside the largest entry of b", () => {
  const { x, error } = solveLeastSquares([[1], [0], [0]], [1e200, 1, 2]);
  expectClose([...x, error], [1e200, 5], 1e-15);
});

test("the smallest singular value keeps its digits beside columns 1e45 times as large", () => {
  const { x, singularValues } = solveHomogeneous([
    [0, 1, 0],
    [6e-31, 0, 8e14],
    [0, 0, 6e14],
  ]);
  expectClose([...singularValues, ...x], [1e15, 1, 3.6e-31, 1, 0, -4.8e-46], 1e-14);
});

test("a null vector whose rounding error exceeds two smaller singular values is not missed", () => {
  const A = [
    [0, 0, 0, 0],
    [4e-37, 5e-36, 0, 0],
    [4e-38, 0, 0, 0],
    [0, 0, 2809977.657, 1.006e30],
  ];
  for (let trial = 0; trial < 20; trial++) {
    A[3][2] += random.uniform();
    const { x, errorCode } = tryFit(() => solveHomogeneous(A));
    if (x) expectClose(x[2], 1, 1e-15);
    else expect(errorCode).toBe("rank-deficient");
  }
});

test("of two equally large components, the first is positive", () => {
  for (let trial = 0; trial < 50; trial++) {
    const { x } = solveHomogeneous(generateVector(3).map((value) => [value, value]));
    expectClose(x, [Math.SQRT1_2, -Math.SQRT1_2], 1e-15);
    expect(x[0]).toBeGreaterThanOrEqual(-x[1]);
  }
});

test("a known decomposition is recovered for any shape and condition number", async () => {
  const predicate = (columnCount, extraRowCount, decadeCount) => {
    const expected = Array.from({ length: columnCount }, (_, k) => 10 ** ((-decadeCount * k) / columnCount));
    const [u, v] = [generateVector(columnCount + extraRowCount), generateVector(columnCount)];
    const columns = expected.map((value, k) =>
      reflectVector(
        u.map((_, i) => (i === k ? value : 0)),
        u,
      ),
    );
    const A = u.map((_, i) =>
      reflectVector(
        columns.map((column) => column[i]),
        v,
      ),
    );
    const { x, rank, singularValues } = solveHomogeneous(A);
    expect(rank).toBe(columnCount);
    expect(Math.hypot(...singularValues.map((value, k) => value - expected[k]))).toBeLessThan(1e-14);
    expectClose(Math.abs(reflectVector(x, v).at(-1)), 1, 1e-9);
  };
  const arbitraries = [fc.integer({ min: 1, max: 30 }), fc.nat(600), fc.integer({ min: 1, max: 10 })];
  await assertProperty(arbitraries, predicate, { numRuns: 60 });
});

test("typed arrays, dates and bigints give the same solution as numbers", () => {
  const A = generateMatrix(300, 2);
  const b = A.map((_, i) => i * i);
  const expected = solveLeastSquares(A, b);
  const typedRows = A.map((row) => Float64Array.from(row));
  for (const column of [Int32Array.from(b), b.map(BigInt), b.map((time) => new Date(time))]) {
    expect(solveLeastSquares(typedRows, column)).toEqual(expected);
  }
});

test("an invalid entry in a later block gives its index, and leaves no state behind", () => {
  const [A, b] = [generateMatrix(600, 2), generateVector(600)];
  const expected = solveLeastSquares(A, b);
  for (const value of [NaN, Infinity, null, undefined, "1"]) {
    expectFailure(() => solveLeastSquares(A.with(555, [1, value]), b), "invalid-input", /A\[555\]\[1\]/);
    expectFailure(() => solveLeastSquares(A, b.with(555, value)), "invalid-input", /b\[555\]/);
    expectFailure(() => solveHomogeneous(A.with(555, value)), "invalid-input", /A\[555\]/);
  }
  expect(solveLeastSquares(A, b)).toEqual(expected);
});

test("columns that are passed as rows are refused without a decomposition", () => {
  const A = generateMatrix(2, 100_000);
  expectFailure(() => solveHomogeneous(A), "rank-deficient", /2 × 100000.*transpose/);
  expectFailure(() => solveLeastSquares(A, [1, 2]), "rank-deficient", /2 × 100000.*transpose/);
});

test("the kernel, compiled on first use, and the scalar loops agree", async ({ onTestFinished }) => {
  onTestFinished(() => vi.unstubAllGlobals());
  const Module = vi.fn(function refuseCompilation() {
    throw new Error("WebAssembly is forbidden.");
  });
  const shapes = [
    [8, 8],
    [700, 3],
    [300, 70],
    [5, 2],
  ];
  const problems = shapes.map(([m, n]) => [generateMatrix(m, n), generateVector(m)]);
  const solveAll = (solvers) =>
    problems
      .flatMap(([A, b]) => [solvers.solveLeastSquares(A, b), solvers.solveHomogeneous(A)])
      .map(({ x, error, rank, singularValues }) => [x, error, rank, singularValues]);
  const expected = solveAll({ solveLeastSquares, solveHomogeneous });
  expect(String(acquireWorkspace(1).loops.rotatePair)).toMatch(/native code/);

  vi.resetModules();
  vi.stubGlobal("WebAssembly", { Module });
  const scalarSolvers = await import("../../src/linalg/index.ts");
  expect(Module).not.toHaveBeenCalled();
  expectClose(solveAll(scalarSolvers), expected, 1e-9);
  expect(Module).toHaveBeenCalledOnce();
});

test("rounding errors do not accumulate over thousands of rotations", () => {
  const size = 100;
  const indices = Array.from({ length: size }, (_, i) => i);
  const secondDifferences = indices.map((i) => indices.map((j) => [2, -1][Math.abs(i - j)] ?? 0));
  const { x, singularValues } = solveHomogeneous(secondDifferences);
  const expected = indices.map((k) => 4 * Math.sin(((size - k) * Math.PI) / (2 * size + 2)) ** 2);
  expect(Math.max(...singularValues.map((value, k) => Math.abs(value - expected[k])))).toBeLessThan(8e-15);
  expectClose(Math.hypot(...x), 1, 2e-15);
});

test("a singular value that underflows still counts towards the rank", () => {
  const unit = Number.MIN_VALUE;
  const A = [
    [2 * unit, unit],
    [unit, unit],
  ];
  expectClose(solveLeastSquares(A, [4 * unit, 3 * unit]).x, [1, 2], 1e-14);
});
