/**
 * The number of pairs in which the earlier item has `starts` at or above the later item's `ends`. Items are taken
 * in `order` (0, 1, 2, … if absent), and `starts` is a permutation. With `ends` = `starts`, these are its inversions.
 */
export function countInversions(starts: Int32Array, ends: Int32Array, order?: Int32Array): number {
  // The starts seen so far: one bit each, and a Fenwick tree over the counts of the 32-bit words.
  const wordCount = (starts.length >> 5) + 1;
  const words = new Int32Array(wordCount);
  const tree = new Int32Array(wordCount + 1);
  let count = 0;
  for (let seenCount = 0; seenCount < starts.length; seenCount++) {
    const item = order === undefined ? seenCount : order[seenCount];
    const start = starts[item];
    const end = ends[item];
    let lowerCount = countBits(words[end >> 5] & ~(-1 << end));
    for (let node = end >> 5; node > 0; node &= node - 1) lowerCount += tree[node];
    count += seenCount - lowerCount;
    words[start >> 5] |= 1 << start;
    for (let node = (start >> 5) + 1; node <= wordCount; node += node & -node) tree[node]++;
  }
  return count;
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
