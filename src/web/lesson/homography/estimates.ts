// Both methods' estimates of the homography of a scene.
import {
  computeReprojectionErrors,
  computeRms,
  createLinearSystem,
  estimateMap,
  type Matrix,
  type Solver,
  solveWithFixedEntry,
  solveWithUnitNorm,
  type Vector,
} from "../../../../examples/projective.ts";
import { type Point, solveHomogeneous } from "../../../index.ts";
import { type Method, type Outcome, tryFit } from "../state/analysis.ts";
import type { MatchScene } from "../state/matches.ts";
import { measureTargets } from "./camera.ts";

export interface Estimate {
  readonly homography: Matrix;
  /** The reprojection error of each match, in pixels. */
  readonly errors: Vector;
  readonly rmsError: number;
}

/** Each method has the key, and so the color, of the line fit that it generalizes. */
export interface MatchAnalysis extends Partial<Record<Method, Outcome<Estimate>>> {
  readonly sources: readonly Point[];
  readonly targets: readonly Point[];
  readonly A: Matrix;
  /** Of A, largest first. Absent if the matches do not determine a homography. */
  readonly singularValues?: Vector;
}

export const METHOD_NAMES = { vertical: "Method 1", total: "Method 2" };
const MIN_MATCHES = 4;

export function analyzeMatches(scene: MatchScene): MatchAnalysis {
  const sources = scene.matches.map(({ source }) => source);
  const targets = measureTargets(scene);
  if (sources.length === 0) return { sources, targets, A: [] };
  const system = createLinearSystem(sources, targets, scene.normalize);
  const { A } = system;
  if (!isInGeneralPosition(sources)) return { sources, targets, A };
  const createEstimate = (solve: Solver): Estimate => {
    const homography = estimateMap(system, solve);
    const errors = computeReprojectionErrors(homography, sources, targets);
    return { homography, errors, rmsError: computeRms(errors) };
  };
  return {
    sources,
    targets,
    A,
    singularValues: tryFit(() => solveHomogeneous(A)).fit?.singularValues,
    vertical: tryFit(() => createEstimate(solveWithFixedEntry)),
    total: tryFit(() => createEstimate(solveWithUnitNorm)),
  };
}

/**
 * Whether four of the points have no three on a line, which is when they determine even the identity map.
 * The rank of A cannot tell, since noise in the targets raises it.
 */
function isInGeneralPosition(points: readonly Point[]): boolean {
  if (points.length < MIN_MATCHES) return false;
  return tryFit(() => solveHomogeneous(createLinearSystem(points, points).A)).fit !== undefined;
}

/** Why `method` has no estimate. */
export function describeFailure({ sources, total }: MatchAnalysis, method: Method): string {
  if (sources.length < MIN_MATCHES) return "A homography needs at least four matches.";
  if (method === "vertical" && total?.fit) return "No solution: h₃₃ is 0, so it cannot be scaled to 1.";
  return "Too many of the marks lie on one line.";
}
