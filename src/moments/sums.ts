// The inner loop of every closed-form fit: shifted sums over one block of points.
import { instantiateKernel } from "../core/wasm.ts";
import bytes from "./sums.wasm.ts";

/** Long enough for copies to stream from memory, and short enough to stay in cache for a second pass. */
export const BLOCK_SIZE = 8192;
/** Rounding errors accumulate on repeated values, so points are summed in short runs, and the runs pairwise. */
const RUN_LENGTH = 64;
const SUM_COUNT = 6;

/** Stores the sums of each run in `sums`, and returns the number of runs. */
type SumRuns = (count: number, x0: number, y0: number, shear: number, weighted: boolean) => number;

export interface Block {
  /** Σw, Σwu, Σwv, Σwu², Σwuv and Σwv², where u = x − x0 and v = y − y0 − shear·u. The rest is scratch space. */
  readonly sums: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly w: Float64Array;
  /** The SIMD kernel, or a scalar loop where WebAssembly is unavailable. */
  readonly sumRuns: SumRuns;
}

export function createBlock(): Block {
  const kernel = instantiateKernel<{ memory: WebAssembly.Memory; sumRuns: SumRuns }>(bytes);
  // A page of WebAssembly memory holds one column.
  kernel?.memory.grow(4);
  const buffer = kernel?.memory.buffer ?? new ArrayBuffer(4 * 8 * BLOCK_SIZE);
  const [sums, x, y, w] = [0, 1, 2, 3].map((i) => new Float64Array(buffer, i * 8 * BLOCK_SIZE, BLOCK_SIZE));

  const sumRuns: SumRuns = (count, x0, y0, shear, weighted) => {
    const runCount = Math.ceil(count / RUN_LENGTH);
    sums.fill(0, 0, SUM_COUNT * runCount);
    for (let i = 0; i < count; i++) {
      const output = SUM_COUNT * ((i / RUN_LENGTH) | 0);
      const u = x[i] - x0;
      const v = y[i] - y0 - shear * u;
      const weight = weighted ? w[i] : 1;
      sums[output] += weight;
      sums[output + 1] += weight * u;
      sums[output + 2] += weight * v;
      sums[output + 3] += weight * u * u;
      sums[output + 4] += weight * u * v;
      sums[output + 5] += weight * v * v;
    }
    return runCount;
  };
  return { sums, x, y, w, sumRuns: kernel?.sumRuns ?? sumRuns };
}

/** Fills `block.sums` from the first `count` points. Unless `weighted`, w is 1 and Σw is unspecified. */
export function sumBlock(
  { sums, x, y, w, sumRuns }: Block,
  count: number,
  x0: number,
  y0: number,
  shear: number,
  weighted: boolean,
): void {
  if (count % 2) {
    // A point at the origin adds nothing, so it can fill the kernel's last lane.
    x[count] = x0;
    y[count] = y0;
    w[count] = 0;
  }
  for (let runCount = sumRuns(count, x0, y0, shear, weighted); runCount > 1;) {
    const half = runCount >> 1;
    runCount -= half;
    for (let i = 0; i < SUM_COUNT * half; i++) sums[i] += sums[SUM_COUNT * runCount + i];
  }
}
