// One pass over points of any dimension: their weighted mean and scatter matrix in a given frame.
import type { WeightedColumns } from "./input.ts";

export interface Frame {
  readonly origin: readonly number[];
  /** Orthonormal. */
  readonly axes: readonly (readonly number[])[];
  /** The power of two in which lengths are measured. */
  readonly unit: number;
}

export interface Scatter {
  readonly totalWeight: number;
  readonly mean: number[];
  readonly matrix: number[][];
}

/** Rounding errors accumulate over one block of this many points, which also fits the first-level cache. */
const BLOCK_SIZE = 256;

export function computeScatter(chunks: Iterable<WeightedColumns>, frame: Frame): Scatter {
  const dimension = frame.origin.length;
  // The lower triangle of Σw·v·vᵀ, by rows, where v is 1 followed by the coordinates in the frame.
  const sums = new Float64Array(((dimension + 1) * (dimension + 2)) / 2);
  const addBlock = dimension === 3 ? addBlockInThreeDimensions : addBlockInAnyDimension;
  for (const chunk of chunks) {
    const pointCount = chunk.columns[0].length;
    for (let start = 0; start < pointCount; start += BLOCK_SIZE) {
      addBlock(chunk, frame, start, Math.min(start + BLOCK_SIZE, pointCount), sums);
    }
  }
  const getSum = (row: number, column: number): number => sums[(row * (row + 1)) / 2 + column];
  const totalWeight = sums[0];
  const mean = frame.axes.map((_, j) => getSum(j + 1, 0) / totalWeight);
  const getEntry = (row: number, column: number): number =>
    getSum(row + 1, column + 1) - getSum(row + 1, 0) * mean[column];
  const matrix = mean.map((_, j) => mean.map((_, k) => getEntry(Math.max(j, k), Math.min(j, k))));
  return { totalWeight, mean, matrix };
}

function addBlockInAnyDimension(
  { columns, weights }: WeightedColumns,
  { origin, axes, unit }: Frame,
  start: number,
  end: number,
  sums: Float64Array,
): void {
  const size = end - start;
  const scale = 1 / unit;
  const projections = axes.map((axis) => {
    const projection = new Float64Array(size);
    columns.forEach((column, j) => {
      const [center, component] = [origin[j] * scale, axis[j]];
      for (let i = 0; i < size; i++) projection[i] += (column[start + i] * scale - center) * component;
    });
    return projection;
  });
  const factors = [new Float64Array(size).fill(1), ...projections];
  for (let j = 0, slot = 0; j < factors.length; j++) {
    const weighted = weights ? factors[j].map((value, i) => value * weights[start + i]) : factors[j];
    for (let k = 0; k <= j; k++) {
      const other = factors[k];
      let sum = 0;
      for (let i = 0; i < size; i++) sum += weighted[i] * other[i];
      sums[slot++] += sum;
    }
  }
}

/** The same sums, unrolled so that they stay in registers. */
function addBlockInThreeDimensions(
  { columns, weights }: WeightedColumns,
  { origin, axes, unit }: Frame,
  start: number,
  end: number,
  sums: Float64Array,
): void {
  const x = columns[0];
  const y = columns[1];
  const z = columns[2];
  const scale = 1 / unit;
  const x0 = origin[0] * scale;
  const y0 = origin[1] * scale;
  const z0 = origin[2] * scale;
  // Indexed reads give unboxed numbers, which destructuring does not.
  const ax = axes[0][0];
  const ay = axes[0][1];
  const az = axes[0][2];
  const bx = axes[1][0];
  const by = axes[1][1];
  const bz = axes[1][2];
  const cx = axes[2][0];
  const cy = axes[2][1];
  const cz = axes[2][2];
  let sum = 0;
  let sumA = 0;
  let sumB = 0;
  let sumC = 0;
  let sumAA = 0;
  let sumAB = 0;
  let sumBB = 0;
  let sumAC = 0;
  let sumBC = 0;
  let sumCC = 0;
  for (let i = start; i < end; i++) {
    const dx = x[i] * scale - x0;
    const dy = y[i] * scale - y0;
    const dz = z[i] * scale - z0;
    const a = dx * ax + dy * ay + dz * az;
    const b = dx * bx + dy * by + dz * bz;
    const c = dx * cx + dy * cy + dz * cz;
    const weight = weights ? weights[i] : 1;
    sum += weight;
    sumA += weight * a;
    sumB += weight * b;
    sumC += weight * c;
    sumAA += weight * a * a;
    sumAB += weight * b * a;
    sumBB += weight * b * b;
    sumAC += weight * c * a;
    sumBC += weight * c * b;
    sumCC += weight * c * c;
  }
  const blockSums = [sum, sumA, sumAA, sumB, sumAB, sumBB, sumC, sumAC, sumBC, sumCC];
  for (let slot = 0; slot < blockSums.length; slot++) sums[slot] += blockSums[slot];
}
