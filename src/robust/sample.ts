// The points that a search examines. Their choice and order depend on their values, never on the row order.

import { Sorter } from "../fit/slopes/sorter.ts";
import { MIN_REPEATED_POINTS } from "./constants.ts";
import { composeIndices, createIndices } from "./indices.ts";

/** The indices of at most `maxCount` points, in lexicographic order. */
export function samplePoints(columns: readonly Float64Array[], maxCount: number, seed = 1): Int32Array {
  const pointCount = columns[0].length;
  const indices = pointCount > maxCount ? sampleByHash(columns, maxCount, seed) : createIndices(pointCount);
  return sortLexicographically(columns, indices);
}

export function sortLexicographically(columns: readonly Float64Array[], indices: Int32Array): Int32Array {
  const sorter = new Sorter(indices.length);
  const { major, minor } = sorter;
  for (let k = 0; k < indices.length; k++) {
    major[k] = columns[0][indices[k]];
    minor[k] = columns[1][indices[k]];
  }
  const sorted = composeIndices(indices, sorter.sortWithoutCounting());
  if (columns.length === 2) return sorted;
  // The sorter has two keys. The other columns order each run of ties.
  const leading = columns.slice(0, 2);
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && comparePoints(leading, sorted[start], sorted[end]) === 0) end++;
    if (end > start + 1) sorted.subarray(start, end).sort((i, j) => comparePoints(columns, i, j));
  }
  return sorted;
}

/**
 * `samplePoints` without copies, which would count as evidence for a model without noise. Copies are repeats of the
 * whole table, or of a few points. Rounded readings coincide at many points, and keep their relative frequencies.
 */
export function sampleWithoutCopies(
  columns: readonly Float64Array[],
  maxCount: number,
  seed?: number,
): Int32Array {
  const indices = samplePoints(columns, maxCount, seed);
  const runStarts: number[] = [];
  for (let k = 0; k < indices.length; k++) {
    if (k === 0 || comparePoints(columns, indices[k - 1], indices[k]) !== 0) runStarts.push(k);
  }
  if (runStarts.length === indices.length) return indices;
  const runs = runStarts.map((start, r) => indices.subarray(start, runStarts[r + 1]));
  const counts = Int32Array.from(runs, (run) => run.length).sort();
  const typicalCount = counts[counts.length >> 1];
  const maxRepeats = counts.at(-MIN_REPEATED_POINTS) ?? 1;
  return Int32Array.from(
    runs.flatMap((run) => [...run.subarray(0, Math.ceil(Math.min(run.length, maxRepeats) / typicalCount))]),
  );
}

function comparePoints(columns: readonly Float64Array[], i: number, j: number): number {
  for (let c = 0; c < columns.length; c++) {
    if (columns[c][i] !== columns[c][j]) return columns[c][i] < columns[c][j] ? -1 : 1;
  }
  return 0;
}

/** A systematic sample in hash order. A bucket is drawn in proportion to its count, and yields its least hash. */
function sampleByHash(columns: readonly Float64Array[], count: number, seed: number): Int32Array {
  const hashes = new Int32Array(columns[0].length).fill(seed);
  for (const column of columns) mixIntoHashes(hashes, column);
  const bucketCount = 2 ** Math.ceil(Math.log2(Math.max(hashes.length / 4, 8 * count)));
  // Each bucket holds its count, its least hash and the index of that point.
  const buckets = new Int32Array(3 * bucketCount);
  for (let i = 0; i < hashes.length; i++) {
    const offset = 3 * (hashes[i] & (bucketCount - 1));
    if (buckets[offset]++ > 0 && hashes[i] >= buckets[offset + 1]) continue;
    buckets[offset + 1] = hashes[i];
    buckets[offset + 2] = i;
  }
  const stride = hashes.length / count;
  const indices = new Int32Array(count);
  for (let k = 0, offset = -3, rank = 0; k < count; k++) {
    while (rank <= k * stride) {
      offset += 3;
      rank += buckets[offset];
    }
    indices[k] = buckets[offset + 2];
  }
  return indices;
}

/** The multipliers are those of MurmurHash3's finalizer. */
function mixIntoHashes(hashes: Int32Array, column: Float64Array): void {
  const words = new Int32Array(column.buffer, column.byteOffset, 2 * column.length);
  for (let i = 0; i < hashes.length; i++) {
    let hash = Math.imul(hashes[i] ^ words[2 * i], 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[2 * i + 1], 0xc2b2ae35);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hashes[i] = hash ^ (hash >>> 13);
  }
}
