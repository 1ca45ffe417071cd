import { expect, test } from "vitest";
import { createAnchor, createFit } from "../../src/core/line.ts";
import { clipLine } from "../../src/plot/clip.ts";

const box = { x: [0, 10], y: [0, 10] };
const createLine = (slope, x, y) => createFit(slope, createAnchor(x, y), [x, y], 2).line;
const matchPoints = (ends) => ends.map((end) => end.map((value) => expect.closeTo(value, 9)));

test.each([
  [
    "horizontal",
    createLine(0, 0, 3),
    [
      [0, 3],
      [10, 3],
    ],
  ],
  [
    "vertical",
    createLine(Infinity, 1.5, 0),
    [
      [1.5, 0],
      [1.5, 10],
    ],
  ],
  [
    "steep",
    createLine(5, 0, -10),
    [
      [2, 0],
      [4, 10],
    ],
  ],
  [
    "corner-cutting",
    createLine(-0.5, 0, 2),
    [
      [0, 2],
      [4, 0],
    ],
  ],
])("a %s line ends on the sides of the box", (_, line, ends) => {
  expect(clipLine(line, box)).toEqual(matchPoints(ends));
});

test("a line that misses the box has no ends", () => {
  expect(clipLine(createLine(1, 0, 11), box)).toBeUndefined();
  expect(clipLine(createLine(Infinity, -1, 0), box)).toBeUndefined();
});

test("axes of very different size and far from the origin are clipped as drawn", () => {
  const ends = clipLine(createLine(1e-9, 0, -1700), { x: [1.7e12, 1.7e12 + 1e9], y: [0, 0.5] });
  expect(ends[1][0] / (1.7e12 + 5e8)).toBeCloseTo(1, 14);
  expect(ends[1][1]).toBe(0.5);
});
