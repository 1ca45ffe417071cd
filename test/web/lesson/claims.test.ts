// Checks the mathematical claims of the text against ordinary and degenerate scenes.
import { describe, expect, test } from "vitest";
import { fitDeming } from "../../../src/index.ts";
import { formatFitEquation } from "../../../src/web/lesson/format.ts";
import { createHomography, invertHomography, mapPoint } from "../../../src/web/lesson/homography/camera.ts";
import { analyzeMatches, describeFailure } from "../../../src/web/lesson/homography/estimates.ts";
import { analyzeScene, METHODS } from "../../../src/web/lesson/state/analysis.ts";
import { getConditions } from "../../../src/web/lesson/state/conditions.ts";
import { toDegrees } from "../../../src/web/lesson/state/geometry.ts";
import { DEFAULT_MATCH_SCENE } from "../../../src/web/lesson/state/matches.ts";
import {
  createCustomScene,
  createScene,
  DEFAULT_SCENE,
  rescaleScene,
  rotateScene,
} from "../../../src/web/lesson/state/scene.ts";
import { computeMedianAngle, runSimulation } from "../../../src/web/lesson/state/simulation.ts";
import { createUserLine, getOffsetRange } from "../../../src/web/lesson/state/user-line.ts";

const YEARS = createCustomScene(
  [
    [2000, 12000],
    [2002, 14500],
    [2004, 15300],
    [2006, 18800],
  ],
  ["", ""],
);

describe.each([
  ["a noisy line", DEFAULT_SCENE, []],
  ["a falling line", rotateScene(DEFAULT_SCENE, -80), []],
  ["two points", { ...DEFAULT_SCENE, points: [{ id: 3 }, { id: 16 }] }, ["collinear", "two-points"]],
  ["noise 0", { ...DEFAULT_SCENE, noise: 0 }, ["collinear"]],
  ["a round cloud", createScene("round"), ["round"]],
  ["a wide cloud", createScene("wide"), ["level"]],
  ["a noisy vertical line", createScene("upright"), ["upright"]],
  ["an exact vertical line", { ...createScene("upright"), noise: 0 }, ["collinear", "upright"]],
  ["points far from the origin", { ...DEFAULT_SCENE, shift: [-20, 30] }, []],
  ["years against counts", YEARS, ["upright"]],
  ["years against thousands", rescaleScene(YEARS, 0.001), []],
])("%s", (_, scene, conditions) => {
  const analysis = analyzeScene(scene);
  const { vertical, total, moments } = analysis;

  test("selects its variants of the text", () => {
    expect(getConditions(analysis)).toEqual(conditions);
  });

  test.each(METHODS.filter((method) => analysis[method].fit))(
    "chapter 1 can be won, and not beaten, with %s residuals",
    (method) => {
      const { fit } = analysis[method];
      const angle = Math.round(2 * toDegrees(fit.angle)) / 2;
      const { min, max, step } = getOffsetRange(analysis);
      let leastError = Infinity;
      for (let offset = min; offset <= max; offset += step) {
        leastError = Math.min(leastError, createUserLine(analysis, method, angle, offset).error);
      }
      expect(leastError / fit.error || 1).toBeCloseTo(1, 9);
    },
  );

  if (vertical.fit && total.fit)
    test("the vertical fit is never steeper than the total fit", () => {
      expect(Math.abs(vertical.fit.angle)).toBeLessThanOrEqual(Math.abs(total.fit.angle) + 1e-12);
    });

  if (total.fit)
    test("the total E is the same after a rotation", () => {
      const rotated = analyzeScene(rotateScene(scene, scene.rotation + 40));
      expect(rotated.total.fit.error).toBeCloseTo(total.fit.error, 6);
    });

  if (conditions.includes("collinear"))
    test("neither δ nor a unit changes the line", () => {
      for (const varianceRatio of [1e-4, 1e4])
        expect(fitDeming(moments, { varianceRatio }).angle).toBeCloseTo(total.fit.angle, 9);
      expect(analyzeScene(rescaleScene(scene, 10)).total.fit.slope / 10).toBeCloseTo(total.fit.slope, 8);
    });

  test("the simulation shows what chapter 5 says", () => {
    if (conditions.includes("round")) return expect(runSimulation(analysis, [1, 1])).toBeUndefined();
    const trueAngle = toDegrees(total.fit.angle);
    const getMedians = (sigma) => {
      const { fits } = runSimulation(analysis, sigma);
      return METHODS.map((method) => Math.abs(computeMedianAngle(fits[method], trueAngle / 2)));
    };
    const [verticalMedian, totalMedian] = getMedians([1, 1]);
    if (conditions.includes("two-points")) return expect(verticalMedian).toBeCloseTo(totalMedian, 9);
    expect(Math.abs(totalMedian - Math.abs(trueAngle))).toBeLessThan(1.5);
    if (conditions.includes("level")) return expect(verticalMedian).toBeLessThan(1);
    if (conditions.includes("upright")) return expect(verticalMedian).toBeLessThan(20);
    expect(verticalMedian).toBeLessThan(totalMedian - 1);
    expect(getMedians([0, 1])[1]).toBeGreaterThan(Math.abs(trueAngle) + 0.5);
  });
});

test.each([
  [
    [
      [2000, 1.5],
      [2010, 1.75],
    ],
    "y = 0.0250000x − 48.5000",
  ],
  [
    [
      [1e-9, 2e-12],
      [3e-9, 3e-12],
    ],
    "y = 0.0005000x + 1.500e−12",
  ],
  [
    [
      [1700000000.25, 1],
      [1700000000.25, 5],
    ],
    "x = 1700000000.25",
  ],
])("the equation through %j has the digits that reproduce the line", (positions, expected) => {
  const analysis = analyzeScene(createCustomScene(positions, ["", ""]));
  expect(formatFitEquation(analysis.total.fit, analysis)).toBe(expected);
});

describe("the homography", () => {
  const analyzeWith = (changes) => analyzeMatches({ ...DEFAULT_MATCH_SCENE, ...changes });
  const selectMatches = (ids) => DEFAULT_MATCH_SCENE.matches.filter(({ id }) => ids.includes(id));

  test("has h₃₃ = 0 for a level camera, and is invertible there", () => {
    const homography = createHomography(0);
    expect(homography[2][2]).toBe(0);
    expect(mapPoint(invertHomography(homography), mapPoint(homography, [50, 400]))).toEqual([
      expect.closeTo(50, 9),
      expect.closeTo(400, 9),
    ]);
  });

  test("at h₃₃ = 0 defeats Method 1 unless the coordinates are normalized", () => {
    const exact = analyzeWith({ tilt: 0, pixelNoise: 0 });
    expect(describeFailure(exact, "vertical")).toContain("h₃₃ is 0");
    expect(exact.vertical.failure.code).toBe("rank-deficient");
    expect(exact.total.fit.rmsError).toBeLessThan(1e-9);
    for (const pixelNoise of [0.1, 5, 15]) {
      const [raw, normalized] = [false, true].map((normalize) =>
        analyzeWith({ tilt: 0, pixelNoise, normalize }),
      );
      expect(raw.vertical.fit.rmsError).toBeGreaterThan(3 * raw.total.fit.rmsError);
      expect(normalized.vertical.fit.rmsError).toBeLessThan(1.05 * raw.total.fit.rmsError);
    }
  });

  test.each([0, 30, 60])("at tilt %i normalizing takes σ₁/σ₈ from about a million to about three", (tilt) => {
    const [raw, normalized] = [false, true].map(
      (normalize) => analyzeWith({ tilt, normalize }).singularValues,
    );
    expect(Math.round(Math.log10(raw[0] / raw[7]))).toBe(6);
    expect(Math.round(normalized[0] / normalized[7])).toBe(3);
  });

  test("fits four matches exactly, and has no estimate if three of them are collinear", () => {
    const corners = analyzeWith({ matches: selectMatches([0, 2, 6, 8]) });
    for (const method of METHODS) expect(corners[method].fit.rmsError).toBeLessThan(1e-9);
    for (const ids of [[0, 1, 2, 8], [0, 1, 2], []]) {
      const analysis = analyzeWith({ matches: selectMatches(ids) });
      expect([analysis.vertical, analysis.total]).toEqual([undefined, undefined]);
    }
  });
});
