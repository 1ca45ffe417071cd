// The eigenproblem behind total least squares and Deming's fit.
import { createNoDirectionError } from "../../core/error.ts";
import type { LeastSquaresFit } from "../../core/line.ts";
import { convertUnit } from "../../core/units.ts";
import type { CenteredMoments } from "../../moments/centered-moments.ts";
import {
  computeCorrelation,
  convertSumOfSquares,
  createFitThroughPivot,
  estimateRoundingError,
  getPivotMoments,
  getResidualSum,
} from "./common.ts";

export interface MajorAxis {
  /** In the units of the moments; infinite if the axis is vertical. */
  readonly slope: number;
  /** The eigenvalues λ₁ ≥ λ₂, in the user's units. */
  readonly majorEigenvalue: number;
  readonly minorEigenvalue: number;
}

/**
 * The major axis of the scatter once y is divided by √varianceRatio.
 * The scatter matrix is divided by its larger diagonal entry, so nothing overflows and no step cancels.
 */
export function computeMajorAxis(moments: CenteredMoments, varianceRatio: number): MajorAxis {
  const { n, sxx, sxy, syy, unitX, unitY } = moments;
  const aspectRatio = convertUnit(convertUnit(syy / sxx, unitY, unitX) / varianceRatio, unitY, unitX);
  const isWide = aspectRatio <= 1;
  const diagonalRatio = isWide ? aspectRatio : 1 / aspectRatio;
  const r = computeCorrelation(moments);
  const gap = Math.sqrt((1 - diagonalRatio) * (1 - diagonalRatio) + 4 * r * r * diagonalRatio);
  if (gap <= estimateRoundingError(n) * (1 + diagonalRatio)) throw createNoDirectionError();

  const eigenvalueFactor = (1 + diagonalRatio + gap) / 2;
  const residual = getResidualSum(moments);
  // For points on a line the divisor is 2. Using that, not its rounded value, keeps a slope like 0.5 exact.
  const adjustedSxy = r === 0 ? 0 : residual === 0 ? sxy : (2 * sxy) / (1 - diagonalRatio + gap);
  // λ₂ is the determinant, Sxx times the residual, over λ₁.
  return isWide
    ? {
        slope: adjustedSxy / sxx,
        majorEigenvalue: convertSumOfSquares(sxx * eigenvalueFactor, unitX, moments),
        minorEigenvalue: convertSumOfSquares(residual / eigenvalueFactor, unitY, moments) / varianceRatio,
      }
    : {
        slope: syy / adjustedSxy,
        majorEigenvalue: convertSumOfSquares(syy * eigenvalueFactor, unitY, moments) / varianceRatio,
        minorEigenvalue: convertSumOfSquares(((residual / syy) * sxx) / eigenvalueFactor, unitX, moments),
      };
}

export function solveDeming(moments: CenteredMoments, varianceRatio: number): LeastSquaresFit {
  const { slope, minorEigenvalue } = computeMajorAxis(getPivotMoments(moments), varianceRatio);
  return createFitThroughPivot(moments, slope, minorEigenvalue, moments);
}
