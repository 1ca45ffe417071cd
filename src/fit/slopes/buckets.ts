// A counting sort by coarse key. It leaves the merge sort little to do where it would otherwise need every pass.

/** Below this size, the merge sort alone is faster. */
const MIN_SIZE = 256;
const PROBE_COUNT = 64;
/** The number of descents between probed keys from which an order counts as far from sorted. */
const MIN_DESCENTS = 8;

/** The items of `order`, stably sorted into buckets of `keys`; undefined if that would not save time. */
export function sortIntoBuckets(keys: Float64Array, order?: Int32Array): Int32Array | undefined {
  const size = keys.length;
  if (size < MIN_SIZE) return undefined;
  const probes = new Float64Array(PROBE_COUNT);
  let descentCount = 0;
  for (let k = 0; k < PROBE_COUNT; k++) {
    const index = Math.floor((k * size) / PROBE_COUNT);
    probes[k] = keys[order ? order[index] : index];
    if (k > 0 && probes[k] < probes[k - 1]) descentCount++;
  }
  if (descentCount < MIN_DESCENTS) return undefined;
  // The range comes from inner quantiles, so that an outlier cannot force all other keys into one bucket.
  probes.sort();
  const margin = probes[PROBE_COUNT - 4] / 2 - probes[3] / 2;
  const scale = size / (4 * margin);
  return scale > 0 && scale < Infinity ? distribute(keys, order, probes[3] - margin, scale) : undefined;
}

function distribute(
  keys: Float64Array,
  order: Int32Array | undefined,
  low: number,
  scale: number,
): Int32Array {
  const size = keys.length;
  const buckets = new Int32Array(size);
  const offsets = new Int32Array(size + 1);
  for (let item = 0; item < size; item++) {
    buckets[item] = Math.max(0, Math.min(size - 1, (keys[item] - low) * scale));
    offsets[buckets[item] + 1]++;
  }
  for (let bucket = 1; bucket < size; bucket++) offsets[bucket] += offsets[bucket - 1];
  const result = new Int32Array(size);
  for (let i = 0; i < size; i++) {
    const item = order === undefined ? i : order[i];
    result[offsets[buckets[item]]++] = item;
  }
  return result;
}
