// The public names of this directory.
export { type Solution, solveHomogeneous, solveLeastSquares } from "./solve.ts";
