// Fits many noisy samples of the total least squares line.
import { createRandom } from "../../../core/random.ts";
import { type Fit, fitTotal, fitVertical, foot, Moments, type Point } from "../../../index.ts";
import { type Analysis, METHODS, type Method, tryFit } from "./analysis.ts";
import { addScaled, toDegrees, wrapLineAngle } from "./geometry.ts";

export interface Simulation {
  readonly trueLine: Fit;
  /** Samples that a method cannot fit are omitted. */
  readonly fits: Record<Method, Fit[]>;
}

const TRIAL_COUNT = 1000;
const ESTIMATORS = { vertical: fitVertical, total: fitTotal };

const random = createRandom();
/** Sampled once and scaled by the sliders, so that the results vary continuously. */
const normalErrors: number[] = [];

/** `sigma` is the standard deviation of the errors in x and in y, in frame units. */
export function runSimulation({ points, total, frame }: Analysis, sigma: Point): Simulation | undefined {
  const trueLine = total.fit;
  if (!trueLine) return undefined;
  const truePoints = points.map((point): Point => {
    // Projection would leave rounding error in x, and the vertical fit would then have a solution.
    return trueLine.slope === Infinity ? [trueLine.xIntercept, point[1]] : foot(trueLine, point);
  });
  return { trueLine, fits: fitSamples(truePoints, addScaled([0, 0], sigma, frame.unit)) };
}

function fitSamples(truePoints: readonly Point[], [sigmaX, sigmaY]: Point): Simulation["fits"] {
  const fits: Simulation["fits"] = { vertical: [], total: [] };
  const [x, y] = [new Float64Array(truePoints.length), new Float64Array(truePoints.length)];
  const errorCount = 2 * TRIAL_COUNT * truePoints.length;
  while (normalErrors.length < errorCount) normalErrors.push(random.normal());
  for (let next = 0; next < errorCount;) {
    for (let i = 0; i < truePoints.length; i++) {
      x[i] = truePoints[i][0] + sigmaX * normalErrors[next++];
      y[i] = truePoints[i][1] + sigmaY * normalErrors[next++];
    }
    const moments = new Moments().addAll({ x, y });
    for (const method of METHODS) {
      const { fit } = tryFit(() => ESTIMATORS[method](moments));
      if (fit) fits[method].push(fit);
    }
  }
  return fits;
}

/** The direction of `fit` in degrees, within 90° of `center`. */
export function unwrapAngle(fit: Fit, center: number): number {
  return center + wrapLineAngle(toDegrees(fit.angle) - center);
}

/** The median direction, within 90° of `center`. Directions repeat every 180°, so they are ordered from their widest gap. */
export function computeMedianAngle(fits: readonly Fit[], center: number): number | undefined {
  if (fits.length === 0) return undefined;
  const angles = Float64Array.from(fits, ({ angle }) => toDegrees(angle)).sort();
  const gaps = angles.map((angle, i) => angle - (angles[i - 1] ?? angles[angles.length - 1] - 180));
  const firstIndex = gaps.indexOf(Math.max(...gaps));
  return center + wrapLineAngle(angles[(firstIndex + (angles.length >> 1)) % angles.length] - center);
}
