import { expect, test } from "vitest";
import { Sorter } from "../../../src/fit/slopes/sorter.ts";
import { generateShapedPoints, SHAPES } from "../../support/pair-slopes.ts";

const SIZE = 1000;

test.each(Object.keys(SHAPES))("the sort is stable and counts inversions on %s", (shape) => {
  const { x, y } = generateShapedPoints(shape, SIZE);
  const compare = (i, j) => x[i] - x[j] || y[i] - y[j];
  const order = Int32Array.from(x, (_, i) => (i * 377) % SIZE);
  let expectedCount = 0;
  for (let j = 0; j < SIZE; j++) {
    for (let i = 0; i < j; i++) if (compare(order[i], order[j]) > 0) expectedCount++;
  }
  const sorter = new Sorter(SIZE);
  sorter.major.set(x);
  sorter.minor.set(y);
  expect(sorter.sort(order)).toEqual(order.toSorted(compare));
  expect(sorter.inversionCount).toBe(expectedCount);
});
