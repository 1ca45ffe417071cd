import { afterEach, expect, test, vi } from "vitest";
import { SEGMENT_SAMPLE_SIZE } from "../../src/robust/constants.ts";
import {
  createScalarHistogram,
  createSimdHistogram,
  LENGTH_COUNT,
  WIDTH_COUNT,
} from "../../src/robust/segments/histogram.ts";
import { createNoisyLine } from "../support/noisy-lines.ts";
import { createMultiLineScenes } from "../support/scenes.ts";

afterEach(() => vi.unstubAllGlobals());

// Sizes from 1e-6 to 1e3 of both signs reach every bin; zeros and powers of two sit on their edges.
const { x, y } = createNoisyLine({ n: SEGMENT_SAMPLE_SIZE, noise: 5 });
const varyMagnitudes = (values) =>
  values.map((value, i) =>
    i % 7 === 0 ? [0, -0, 0.25, -2, 1e60][i % 5] : (value - 5) * 10 ** ((i % 9) - 6),
  );

test.each([1, 2, 3, 4, 5, 1001, SEGMENT_SAMPLE_SIZE - 1, SEGMENT_SAMPLE_SIZE])(
  "the kernel and the scalar loop agree on %i points",
  (pointCount) => {
    for (const axis of [
      [0, 0, 1, 0],
      [0, 0, 0, -1],
      [0.01, -0.2, -0.6, 0.8],
    ]) {
      const [simd, scalar] = [createSimdHistogram(), createScalarHistogram()].map((histogram) => {
        histogram.x.set(varyMagnitudes(x));
        histogram.y.set(varyMagnitudes(y));
        histogram.countPoints(pointCount, ...axis);
        return [...histogram.cells.subarray(0, 2 * WIDTH_COUNT * LENGTH_COUNT)];
      });
      expect(simd).toEqual(scalar);
    }
  },
);

test("a cell counts the points within its width and length, on its side", () => {
  const histogram = createScalarHistogram();
  histogram.x.set([0.1, 0.3, 0.1, -0.1]);
  histogram.y.set([0.1, -0.1, 0.3, 0.1]);
  histogram.countPoints(4, 0, 0, 1, 0);
  const countWithin = (width, side, length) =>
    histogram.cells[(2 * (12 + Math.log2(width)) + side) * LENGTH_COUNT + 5 + Math.log2(length)];
  expect([
    countWithin(1 / 16, 0, 1),
    countWithin(1 / 8, 0, 1 / 8),
    countWithin(1 / 8, 0, 1),
    countWithin(1, 0, 1),
  ]).toEqual([0, 1, 2, 3]);
  expect(countWithin(1, 1, 1)).toBe(1);
});

test("a runtime without WebAssembly gives the same labels", async () => {
  const scene = createMultiLineScenes(1).at(-1);
  const findLabels = async () => (await import("../../src/index.ts")).findLines(scene).labels;
  const withKernel = await findLabels();
  vi.resetModules();
  vi.stubGlobal("WebAssembly", undefined);
  expect(createSimdHistogram()).toBeUndefined();
  expect(await findLabels()).toEqual(withKernel);
});
