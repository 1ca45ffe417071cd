// Simulates how often 95% intervals contain the true values, and how often 5% tests reject a true hypothesis.
import { createRandom, type Random } from "../../src/core/random.ts";
import { analyze, compareGroups } from "../../src/index.ts";

const SLOPE = 1.2;
const INTERCEPT = 2;

const sampleUniform = (random: Random) => 5 + 30 * random.uniform();
const sampleLognormal = (random: Random) => 10 * Math.exp(random.normal());
const sampleNormal = (random: Random) => random.normal();
const sampleT3 = (random: Random) =>
  random.normal() / Math.hypot(random.normal(), random.normal(), random.normal());

/** The true x, the factor of a point's errors at that x, the noise, and the x at which the band is checked. */
export const SCENARIOS = {
  "own model": { sampleX: sampleUniform, getScale: () => 1, sampleNoise: sampleNormal, at: 25 },
  "skewed x": { sampleX: sampleLognormal, getScale: () => 0.25, sampleNoise: sampleNormal, at: 30 },
  "t₃ noise": { sampleX: sampleUniform, getScale: () => 0.5, sampleNoise: sampleT3, at: 25 },
  "constant CV": { sampleX: sampleUniform, getScale: (x) => 0.05 * x, sampleNoise: sampleNormal, at: 30 },
  "skewed x, constant CV": {
    sampleX: sampleLognormal,
    getScale: (x) => 0.05 * x,
    sampleNoise: sampleNormal,
    at: 30,
  },
};

const createConstantErrors = (sx, sy) => () => ({ sx, sy });
const getUnequalErrors = (_, i) => ({ sx: 0.5 * (1 + (i % 3)), sy: 0.5 * (1 + (i % 3)) });
const addOutliers = (sx) => (_, i) => ({ sx, sy: 0.5, outlierShift: i % 10 === 0 ? 20 : 0 });
const toWeights = (errors) => ({ weights: errors.map(({ sy }) => sy ** -2) });
const toErrorColumns = (errors) => ({
  sx: errors.map(({ sx }) => sx),
  sy: errors.map(({ sy }) => sy),
  rho: errors.map(({ rho }) => rho),
});

/** `getErrors` gives the errors (1σ) of the point with index i at its true x; `toOptions` passes them to the method. */
export const MODELS = {
  vertical: { options: { method: "vertical" }, getErrors: createConstantErrors(0, 1) },
  total: { options: { method: "total" }, getErrors: createConstantErrors(1, 1) },
  "total, weighted": { options: { method: "total" }, getErrors: getUnequalErrors, toOptions: toWeights },
  "reduced major axis": {
    options: { method: "reduced-major-axis" },
    getErrors: createConstantErrors(1, SLOPE),
  },
  "Deming, δ = 4": {
    options: { method: "deming", varianceRatio: 4 },
    getErrors: createConstantErrors(0.5, 1),
  },
  "Deming, proportional": {
    options: { method: "deming", errors: "proportional" },
    getErrors: (x) => ({ sx: 0.05 * x, sy: 0.05 * (SLOPE * x + INTERCEPT) }),
    ignoresScale: true,
  },
  York: {
    options: { method: "york" },
    getErrors: (_, i) => ({ sx: 0.2 * (1 + (i % 4)), sy: 0.3 * (1 + (i % 3)), rho: 0.2 * (i % 5) }),
    toOptions: toErrorColumns,
  },
  "Theil–Sen": { options: { method: "theil-sen" }, getErrors: createConstantErrors(0, 1) },
  "Passing–Bablok, classic": {
    options: { method: "passing-bablok" },
    getErrors: createConstantErrors(1, SLOPE),
  },
  "Passing–Bablok, equivariant": {
    options: { method: "passing-bablok", variant: "equivariant" },
    getErrors: createConstantErrors(1, SLOPE),
  },
  "vertical, 10% outliers excluded": {
    options: { method: "vertical", outliers: "exclude" },
    getErrors: addOutliers(0),
    isSlow: true,
  },
  "robust, 10% outliers": { options: { method: "robust" }, getErrors: addOutliers(0.5), isSlow: true },
};

export function simulatePoints(model, scenario, n: number, random: Random) {
  const [x, y] = [new Float64Array(n), new Float64Array(n)];
  const errors = Array.from({ length: n }, (_, i) => {
    const trueX = scenario.sampleX(random);
    const scale = model.ignoresScale ? 1 : scenario.getScale(trueX);
    const { sx, sy, rho = 0, outlierShift = 0 } = model.getErrors(trueX, i);
    const [first, second] = [scenario.sampleNoise(random), scenario.sampleNoise(random)];
    const noise = scale * sy * (rho * first + Math.sqrt(1 - rho * rho) * second);
    x[i] = trueX + scale * sx * first;
    y[i] =
      SLOPE * trueX + INTERCEPT + noise + (outlierShift && (outlierShift + trueX) * (1 + random.uniform()));
    return { sx: scale * sx, sy: scale * sy, rho };
  });
  return { points: { x, y }, options: { ...model.options, ...model.toOptions?.(errors) } };
}

const containsValue = (interval, value) => interval?.[0] <= value && value <= interval?.[1];

/** For each of the booleans that `runTrial` returns, the percent of `runCount` trials in which it is true. */
function measurePercents(runCount: number, seed: number, runTrial) {
  const random = createRandom(seed);
  const counts: Record<string, number> = {};
  for (let run = 0; run < runCount; run++) {
    for (const [name, isTrue] of Object.entries(runTrial(random)))
      counts[name] = (counts[name] ?? 0) + Number(isTrue);
  }
  return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, (100 * count) / runCount]));
}

/** A missing interval counts as a miss. */
export function measureCoverage(model, scenario, n: number, runCount: number, extraOptions = {}) {
  const { at } = scenario;
  const trueY = SLOPE * at + INTERCEPT;
  return measurePercents(runCount, n, (random) => {
    const { points, options } = simulatePoints(model, scenario, n, random);
    const newY = trueY + scenario.getScale(at) * model.getErrors(at, 1).sy * scenario.sampleNoise(random);
    const report = analyze(points, { ...options, ...extraOptions, at, atY: newY, nullSlope: SLOPE });
    return {
      slope: containsValue(report.slopeCI, SLOPE),
      intercept: containsValue(report.interceptCI, INTERCEPT),
      band: containsValue(report.predictions[0]?.yCI, trueY),
      prediction: containsValue(report.predictions[0]?.yPI, newY),
      inverse: containsValue(report.inversePredictions[0]?.xCI, at),
      classical: report.intervalMethod === "classical",
      slopeTest: report.slopePValue < 0.05,
      linearityTest: report.linearity?.pValue < 0.05,
    };
  });
}

/** Three groups of `n` points each, on one line. */
export function measureGroupTests(model, scenario, n: number, runCount: number) {
  const by = Array.from({ length: 3 * n }, (_, i) => Math.floor(i / n));
  return measurePercents(runCount, n, (random) => {
    const { points, options } = simulatePoints(model, scenario, 3 * n, random);
    const { slopeTest, interceptTest, commonSlopeCI } = compareGroups(points, { ...options, by });
    return {
      slopeTest: slopeTest?.pValue < 0.05,
      interceptTest: interceptTest?.pValue < 0.05,
      commonSlope: containsValue(commonSlopeCI, SLOPE),
    };
  });
}
