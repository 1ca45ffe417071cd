// The median methods by their definitions, over every pair, and data that is hard for a faster way.
import { createRandom } from "../../src/core/random.ts";

/** The sorted results of `getValue(dx, dy, inexactMagnitude)` over all pairs, without NaN. */
function mapPairs({ x, y }, getValue) {
  const getInexactMagnitude = (value) => (Number.isSafeInteger(value) ? 0 : Math.abs(value));
  const magnitudes = Array.from(x, (value, i) => getInexactMagnitude(value) + getInexactMagnitude(y[i]));
  const values = new Float64Array(x.length ** 2);
  let count = 0;
  for (let j = 0; j < x.length; j++) {
    for (let i = 0; i < j; i++) {
      values[count] = getValue(x[j] - x[i], y[j] - y[i], magnitudes[i] + magnitudes[j]);
      if (!Number.isNaN(values[count])) count++;
    }
  }
  return values.subarray(0, count).sort();
}

export const computeBruteForceScore = (points) =>
  mapPairs(points, (dx, dy) => Math.sign(dx) * Math.sign(dy)).reduce((sum, sign) => sum + sign, 0);

export const listBruteForceSigned = (points) => mapPairs(points, (dx, dy) => (dx === 0 ? NaN : dy / dx));

export const listBruteForceAbsolute = (points) => mapPairs(points, (dx, dy) => Math.abs(dy / dx));

export const listBruteForceClassic = (points) =>
  mapPairs(points, (dx, dy, magnitude) => {
    if (Math.abs(dx + dy) <= 4 * 2 ** -52 * magnitude) return NaN;
    return dx === 0 ? Infinity : dy / dx;
  });

const roundDecimal = (value, digits) => Number(value.toFixed(digits));

/** Each gives point i of a set, from `t`, uniform in [0, 1), and a source of random numbers. */
export const SHAPES = {
  "noisy line": (t, r) => [100 * t + 3 * r.normal(), 110 * t + 3 * r.normal()],
  "falling line": (t, r) => [100 * t + 3 * r.normal(), -80 * t + 3 * r.normal()],
  "round cloud": (_, r) => [r.normal(), r.normal()],
  "sorted rows": (_, r, i) => [i, 0.5 * i + r.normal()],
  parabola: (_, __, i) => [i, i * i],
  "five levels": (t, r) => [Math.floor(5 * t), Math.floor(5 * t) + r.below(3)],
  "one decimal": (t, r) => [
    roundDecimal(10 * t + 0.3 * r.normal(), 1),
    roundDecimal(10 * t + 0.3 * r.normal(), 1),
  ],
  "exact line": (t) => [Math.floor(1e6 * t), 3 * Math.floor(1e6 * t) + 1],
  "decimal line": (_, __, i) => [i / 10, roundDecimal(0.01 * i + 0.3, 2)],
  "computed line": (t) => [t, t / 3 + 0.7],
  "mostly horizontal": (t, r) => [t, r.below(4) ? 2 : r.normal()],
  "mostly vertical": (t, r) => [r.below(40) ? 2 : r.normal(), t],
  "many slopes of −1": (t, r) => [
    roundDecimal(9 * t, 2),
    roundDecimal(9 * r.below(3) - roundDecimal(9 * t, 2), 2),
  ],
  "duplicates but for rounding": (t, r) => {
    const perturb = (value) => value * (1 + r.below(3) * Number.EPSILON);
    return r.below(30) ? [perturb(0.3), perturb(0.7)] : [t, t + 0.1 * r.normal()];
  },
  timestamps: (t, r) => [1.7e12 + Math.floor(1e7 * t), roundDecimal(20 + t + r.normal(), 2)],
  "two clocks in microseconds": (t, r) => [
    1.7e15 + Math.floor(300 * t),
    1.7e15 + Math.floor(300 * t) + r.below(20),
  ],
  "near 1e200": (t, r) => [1e200 * t, 1e200 * (t + r.normal())],
  "near 1e-200": (t, r) => [1e-200 * t, 1e-200 * (t + r.normal())],
  "tiny x, huge tied y": (t, r) => [1e-150 * t, 1e150 * r.below(2)],
  "x of two magnitudes, huge tied y": (t, r) => [r.below(2) ? t : 1e-200 * t, 1e200 * r.below(2)],
  "outliers of 1e300": (t, r) => [r.below(20) ? t : 1e300 * t, r.below(20) ? t + r.normal() : -1e300 * t],
  "many magnitudes": (_, r) => [r.normal() * 10 ** (20 * r.normal()), r.normal() * 10 ** (20 * r.normal())],
};

export function generateShapedPoints(shape, n, seed = 1) {
  const random = createRandom(seed);
  const points = { x: new Float64Array(n), y: new Float64Array(n) };
  for (let i = 0; i < n; i++) [points.x[i], points.y[i]] = SHAPES[shape](random.uniform(), random, i);
  return points;
}
