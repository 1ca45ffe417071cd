import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listAbsoluteSlopes, listShiftedSlopes, listSignedSlopes } from "../../../src/fit/slopes/lists.ts";
import { sortPoints } from "../../../src/fit/slopes/sweep.ts";
import { computeKendallScore } from "../../../src/fit/slopes/ties.ts";
import {
  computeBruteForceScore,
  generateShapedPoints,
  listBruteForceAbsolute,
  listBruteForceClassic,
  listBruteForceSigned,
  SHAPES,
} from "../../support/pair-slopes.ts";
import { assertProperty } from "../../support/property.ts";

const LISTS = [
  ["signed", listSignedSlopes, listBruteForceSigned, -Infinity],
  ["absolute", listAbsoluteSlopes, listBruteForceAbsolute, 0],
  ["shifted", listShiftedSlopes, listBruteForceClassic, -1],
];

function expectSameSlope(actual, expected, label) {
  if (actual === expected) return;
  const rounding = 6 * Number.EPSILON * Math.min(Math.abs(actual), Math.abs(expected)) + 2 * Number.MIN_VALUE;
  expect(Math.abs(actual - expected), `${label}: actual ${actual}, expected ${expected}`).toBeLessThanOrEqual(
    rounding,
  );
}

function expectBruteForce(points, fractions) {
  const sorted = sortPoints(points);
  const { score, orderByY } = computeKendallScore(sorted);
  expect(score).toBe(computeBruteForceScore(points));
  for (const [name, createList, listBruteForce, start] of LISTS) {
    const all = listBruteForce(points);
    const expected = all.filter((slope) => slope >= start);
    const list = createList(sorted, orderByY);
    expect([list.count, list.skipped], name).toEqual([all.length, all.length - expected.length]);
    if (expected.length < 2) continue;
    const ranks = fractions
      .map((fraction) => 1 + Math.floor(fraction * (expected.length - 2)))
      .sort((a, b) => a - b);
    // The last of a run of equal slopes, and the first after it, are where a count that is off by one shows.
    const edge = Math.min(expected.lastIndexOf(expected[ranks[0]]) + 1, expected.length - 1);
    for (const pair of [ranks, [ranks[1], ranks[1] + 1], [edge, edge + 1], [1, expected.length]]) {
      const actual = list.at(pair);
      for (const i of [0, 1]) expectSameSlope(actual[i], expected[pair[i] - 1], `${name} rank ${pair[i]}`);
    }
  }
}

const fraction = fc.nat(1000).map((value) => value / 1000);
const fractions = fc.tuple(fraction, fraction);

describe("slopes by rank equal those of brute force", () => {
  test.each(Object.keys(SHAPES))("on %s", async (shape) => {
    const size = fc.integer({ min: 2, max: 260 });
    await assertProperty(
      [size, fc.nat(), fractions],
      (n, seed, at) => expectBruteForce(generateShapedPoints(shape, n, seed), at),
      { seed: 1, numRuns: 12, examples: [[400, 1, [0.45, 0.5]]] },
    );
  });

  test.each([
    ["small integers", fc.integer({ min: -3, max: 3 })],
    ["tenths", fc.integer({ min: -40, max: 40 }).map((value) => value / 10)],
    ["float32 values of any size", fc.float({ noNaN: true, noDefaultInfinity: true })],
  ])("on arbitrary %s", async (_, value) => {
    const rows = fc.array(fc.tuple(value, value), { minLength: 2, maxLength: 200, size: "max" });
    await assertProperty(
      [rows, fractions],
      (pairs, at) => {
        const [x, y] = [0, 1].map((axis) => Float64Array.from(pairs, (pair) => pair[axis]));
        expectBruteForce({ x, y }, at);
      },
      { seed: 1, numRuns: 60, endOnFailure: true },
    );
  });
});
