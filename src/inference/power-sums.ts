// The inner loops of `summarizePoints`, over one block of points. Each call adds to the block's sums.
import { instantiateKernel } from "../core/wasm.ts";
import bytes from "./power-sums.wasm.ts";

const COLUMN_LENGTH = 4096;
/** The kernel pads an odd count, so a column keeps room after its last point. */
export const POWER_BLOCK_SIZE = COLUMN_LENGTH - 2;
/** Σw²·uⁱ·eʲ is at index i + `POWER_STRIDE`·j, for i + j ≤ 4. */
export const POWER_STRIDE = 5;
const POWER_SUM_COUNT = POWER_STRIDE * POWER_STRIDE;
const EXTRA_SUM_COUNT = 7;

interface Loops {
  /** Adds to `powerSums`, with u = x − x0 − xLow and e = y − y0 − yLow − slope·u. */
  readonly sumPowers: (
    count: number,
    x0: number,
    xLow: number,
    y0: number,
    yLow: number,
    slope: number,
  ) => void;
  /** Updates `extraSums`, with d = (y − x)/(x + y) − origin. */
  readonly sumDifferences: (count: number, origin: number) => void;
}

export interface PowerBlock extends Loops {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly w: Float64Array;
  readonly powerSums: Float64Array;
  /** Σwd, Σwd², min x, max x, min y, max y, min(x + y). */
  readonly extraSums: Float64Array;
}

function createViews(buffer: ArrayBuffer): Omit<PowerBlock, keyof Loops> {
  const createView = (start: number, length: number): Float64Array =>
    new Float64Array(buffer, 8 * start, length);
  return {
    x: createView(0, COLUMN_LENGTH),
    y: createView(COLUMN_LENGTH, COLUMN_LENGTH),
    w: createView(2 * COLUMN_LENGTH, COLUMN_LENGTH),
    powerSums: createView(3 * COLUMN_LENGTH, POWER_SUM_COUNT),
    extraSums: createView(3 * COLUMN_LENGTH + POWER_SUM_COUNT, EXTRA_SUM_COUNT),
  };
}

export function createSimdPowerBlock(): PowerBlock | undefined {
  const kernel = instantiateKernel<Loops & { memory: WebAssembly.Memory }>(bytes);
  if (!kernel) return undefined;
  const { memory, sumPowers, sumDifferences } = kernel;
  return { ...createViews(memory.buffer), sumPowers, sumDifferences };
}

export function createScalarPowerBlock(): PowerBlock {
  const views = createViews(new ArrayBuffer(8 * (3 * COLUMN_LENGTH + POWER_SUM_COUNT + EXTRA_SUM_COUNT)));
  const { x, y, w, powerSums, extraSums } = views;
  return {
    ...views,
    sumPowers(count, x0, xLow, y0, yLow, slope) {
      for (let index = 0; index < count; index++) {
        const u = x[index] - x0 - xLow;
        const e = y[index] - y0 - yLow - slope * u;
        for (let j = 0, factor = w[index] * w[index]; j < POWER_STRIDE; j++, factor *= e) {
          for (let i = 0, term = factor; i + j < POWER_STRIDE; i++, term *= u) {
            powerSums[i + POWER_STRIDE * j] += term;
          }
        }
      }
    },
    sumDifferences(count, origin) {
      for (let i = 0; i < count; i++) {
        const difference = (y[i] - x[i]) / (x[i] + y[i]) - origin;
        extraSums[0] += w[i] * difference;
        extraSums[1] += w[i] * difference * difference;
        extraSums[2] = Math.min(extraSums[2], x[i]);
        extraSums[3] = Math.max(extraSums[3], x[i]);
        extraSums[4] = Math.min(extraSums[4], y[i]);
        extraSums[5] = Math.max(extraSums[5], y[i]);
        extraSums[6] = Math.min(extraSums[6], x[i] + y[i]);
      }
    },
  };
}
