import {
  computeReprojectionErrors,
  computeRms,
  createLinearSystem,
  estimateMap,
  type Matrix,
  projectPoint,
  solveWithFixedEntry,
  solveWithUnitNorm,
} from "./projective.ts";

const SOLVERS = {
  "Method 1, minimise ‖Ax − b‖²": solveWithFixedEntry,
  "Method 2, minimise ‖Ax‖² with ‖x‖ = 1": solveWithUnitNorm,
};

/** What a camera would measure: the image of each point under `map`, to a hundredth of a pixel. */
export function measurePixels(map: Matrix, points: Matrix): Matrix {
  return points.map((point) => projectPoint(map, point).map((value) => Math.round(100 * value) / 100));
}

/** Estimates the map from `points` to `pixels` by both methods, and prints each with its reprojection error. */
export function printEstimates(points: Matrix, pixels: Matrix): void {
  const system = createLinearSystem(points, pixels);
  for (const [name, solve] of Object.entries(SOLVERS)) {
    const map = estimateMap(system, solve);
    const lastEntry = map[2][map[2].length - 1];
    const rmsError = computeRms(computeReprojectionErrors(map, points, pixels));
    console.log(name);
    for (const row of map) {
      console.log(row.map((value) => (value / lastEntry).toPrecision(6).padStart(14)).join(""));
    }
    console.log(`RMS reprojection error: ${rmsError.toFixed(4)} pixels\n`);
  }
}
