// Lists of point indices.
import { gatherValues } from "../core/gather.ts";
import type { Columns } from "../core/points.ts";

export function createIndices(count: number): Int32Array {
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

/** The `indices` at whose positions `values` is at most `limit`. */
export function selectAtMost(indices: Int32Array, values: Float64Array, limit: number): Int32Array {
  const selected = new Int32Array(indices.length);
  let count = 0;
  // Branchless, because the outcome of the comparison is unpredictable.
  for (let k = 0; k < indices.length; k++) {
    selected[count] = indices[k];
    count += +(values[k] <= limit);
  }
  return selected.subarray(0, count);
}

export function countAtMost(values: Float64Array, limit: number): number {
  let count = 0;
  for (let k = 0; k < values.length; k++) count = (count + +(values[k] <= limit)) | 0;
  return count;
}

export function createMask(indices: ArrayLike<number>, pointCount: number): Uint8Array {
  const mask = new Uint8Array(pointCount);
  for (let k = 0; k < indices.length; k++) mask[indices[k]] = 1;
  return mask;
}

/** The indices below `pointCount` that are not among `indices`, in ascending order. */
export function computeComplement(indices: Int32Array, pointCount: number): Int32Array {
  const mask = createMask(indices, pointCount);
  const complement = new Int32Array(pointCount - indices.length);
  for (let i = 0, count = 0; i < pointCount; i++) if (!mask[i]) complement[count++] = i;
  return complement;
}

/** At most `count` of the `indices`, at a constant stride. */
export function thinIndices(indices: Int32Array, count: number): Int32Array {
  const stride = indices.length / count;
  if (stride <= 1) return indices;
  const thinned = new Int32Array(count);
  for (let k = 0; k < count; k++) thinned[k] = indices[Math.floor((k + 0.5) * stride)];
  return thinned;
}

/** The elements of `indices` at `positions`. */
export function composeIndices(indices: Int32Array, positions: Int32Array): Int32Array {
  const composed = new Int32Array(positions.length);
  for (let k = 0; k < positions.length; k++) composed[k] = indices[positions[k]];
  return composed;
}

export function gatherPoints({ x, y }: Columns, indices: ArrayLike<number>): Columns {
  return { x: gatherValues(x, indices), y: gatherValues(y, indices) };
}
