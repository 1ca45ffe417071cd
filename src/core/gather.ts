// Selects values by index.

export function gatherValues(values: Float64Array, indices: ArrayLike<number>): Float64Array {
  const gathered = new Float64Array(indices.length);
  for (let k = 0; k < indices.length; k++) gathered[k] = values[indices[k]];
  return gathered;
}

/** The inverse of `gatherValues`: value k goes to `into[indices[k]]`. */
export function scatterValues(
  values: ArrayLike<number>,
  indices: Int32Array,
  into: Record<number, number>,
): void {
  for (let k = 0, count = indices.length; k < count; k++) into[indices[k]] = values[k];
}

/** The indices at which `values` is positive. */
export function findPositiveIndices(values: ArrayLike<number>): Int32Array {
  const indices = new Int32Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    indices[count] = i;
    count += +(values[i] > 0);
  }
  return indices.subarray(0, count);
}

/** Copies `count` values, from `start` on, to the front of `into`. A view costs more than a short copy. */
export function copyRange(values: Float64Array, start: number, count: number, into: Float64Array): void {
  into.set(count === values.length ? values : values.subarray(start, start + count));
}
