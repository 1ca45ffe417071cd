// Estimates a projective map, a matrix with three rows that is known up to scale, from matched points.
// The two examples and the lesson's chapter on homographies share this file.
import { solveHomogeneous, solveLeastSquares } from "orthofit";

export type Vector = readonly number[];
export type Matrix = readonly Vector[];

/** A change of coordinates and its inverse, as homogeneous matrices. */
interface Similarity {
  readonly forward: Matrix;
  readonly inverse: Matrix;
}

export interface LinearSystem {
  /** Two rows for each match, and one column for each entry of the map. */
  readonly A: Matrix;
  readonly source: Similarity;
  readonly target: Similarity;
}

/** Returns the entries of the map, row by row. */
export type Solver = (A: Matrix) => Vector;

/** Method 1: fixes the last entry at 1, and moves its column to the right-hand side. */
export const solveWithFixedEntry: Solver = (A) => {
  const columns = A.map((row) => row.slice(0, -1));
  const rightHandSide = A.map((row) => -row[row.length - 1]);
  return [...solveLeastSquares(columns, rightHandSide).x, 1];
};

/** Method 2: fixes the norm of the entries at 1. */
export const solveWithUnitNorm: Solver = (A) => solveHomogeneous(A).x;

export function createLinearSystem(sources: Matrix, targets: Matrix, normalize = true): LinearSystem {
  const [source, target] = [sources, targets].map((points) =>
    normalize
      ? computeNormalization(points)
      : createSimilarity(
          points[0].map(() => 0),
          1,
        ),
  );
  // u = (row₁·p)/(row₃·p) is linear in the entries once the fraction is cleared; so is v.
  const A = sources.flatMap((point, index) => {
    const p = [...projectPoint(source.forward, point), 1];
    const [u, v] = projectPoint(target.forward, targets[index]);
    return [
      [...p, ...scaleVector(p, 0), ...scaleVector(p, -u)],
      [...scaleVector(p, 0), ...p, ...scaleVector(p, -v)],
    ];
  });
  return { A, source, target };
}

/** The map in the coordinates of the original points. */
export function estimateMap({ A, source, target }: LinearSystem, solve: Solver): Matrix {
  const entries = solve(A);
  const columnCount = entries.length / 3;
  const map = [0, 1, 2].map((row) => entries.slice(row * columnCount, (row + 1) * columnCount));
  return multiplyMatrices(multiplyMatrices(target.inverse, map), source.forward);
}

export function projectPoint(map: Matrix, point: Vector): number[] {
  const image = map.map((row) => computeDotProduct(row, [...point, 1]));
  return scaleVector(image.slice(0, -1), 1 / image[image.length - 1]);
}

/** The distance from each target to the image of its source. */
export function computeReprojectionErrors(map: Matrix, sources: Matrix, targets: Matrix): number[] {
  return sources.map((point, index) => computeDistance(projectPoint(map, point), targets[index]));
}

export function computeRms(values: Vector): number {
  return Math.hypot(...values) / Math.sqrt(values.length);
}

export function multiplyMatrices(left: Matrix, right: Matrix): Matrix {
  const columns = right[0].map((_, j) => right.map((row) => row[j]));
  return left.map((row) => columns.map((column) => computeDotProduct(row, column)));
}

function scaleVector(vector: Vector, factor: number): number[] {
  return vector.map((value) => factor * value);
}

/** Moves the centroid to 0 and makes the mean distance from it √dimensions, so that A is well conditioned. */
function computeNormalization(points: Matrix): Similarity {
  const centroid = points[0].map((_, j) => computeMean(points.map((point) => point[j])));
  const meanDistance = computeMean(points.map((point) => computeDistance(point, centroid)));
  return createSimilarity(centroid, meanDistance / Math.sqrt(centroid.length) || 1);
}

/** `forward` maps a point p to (p − origin) / unit. */
function createSimilarity(origin: Vector, unit: number): Similarity {
  const createMatrix = (scale: number, shift: Vector): Matrix => [
    ...shift.map((offset, i) => [...shift.map((_, j) => (i === j ? scale : 0)), offset]),
    [...shift.map(() => 0), 1],
  ];
  return {
    forward: createMatrix(1 / unit, scaleVector(origin, -1 / unit)),
    inverse: createMatrix(unit, origin),
  };
}

function computeDotProduct(a: Vector, b: Vector): number {
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}

function computeDistance(a: Vector, b: Vector): number {
  return Math.hypot(...a.map((value, i) => value - b[i]));
}

function computeMean(values: Vector): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
