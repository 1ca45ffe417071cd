import { afterEach, expect, test, vi } from "vitest";
import { BLOCK_SIZE, createBlock, sumBlock } from "../../src/moments/sums.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose } from "../support/reference.ts";

afterEach(() => vi.unstubAllGlobals());

const { x, y } = generateNoisyLine({ n: BLOCK_SIZE });

test.each([1, 2, 3, 63, 64, 65, 127, 128, 129, 1001, BLOCK_SIZE - 1, BLOCK_SIZE])(
  "the kernel and the scalar loop agree on %i points",
  (count) => {
    const simdBlock = createBlock();
    vi.stubGlobal("WebAssembly", undefined);
    const scalarBlock = createBlock();
    expect([simdBlock, scalarBlock].map(({ sumRuns }) => /native code/.test(sumRuns))).toEqual([true, false]);
    for (const shear of [0, 0.7]) {
      for (const weighted of [false, true]) {
        const [simd, scalar] = [simdBlock, scalarBlock].map((block) => {
          block.x.set(x);
          block.y.set(y);
          block.w.set(x.map(Math.abs));
          sumBlock(block, count, -1, -2, shear, weighted);
          return [...block.sums.subarray(weighted ? 0 : 1, 6)];
        });
        expectClose(simd, scalar, 1e-14);
      }
    }
  },
);

test("a runtime without WebAssembly gives the same line", async () => {
  const importFitTotal = async () => (await import("../../src/fit/closed-form/total.ts")).fitTotal;
  const expected = (await importFitTotal())({ x, y });
  vi.resetModules();
  vi.stubGlobal("WebAssembly", undefined);
  expectClose((await importFitTotal())({ x, y }).slope, expected.slope, 1e-14);
});
