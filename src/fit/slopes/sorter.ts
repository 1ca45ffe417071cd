// A stable merge sort that counts the pairs whose order it reverses (inversions), and can sample them.
import { sortIntoBuckets } from "./buckets.ts";
import { countInversions } from "./inversions.ts";
import type { PairSample } from "./pair-sample.ts";

/** Runs up to this long are sorted by insertion. */
const MAX_INSERTION_LENGTH = 12;

/** Sorts item indices by `major`, then by `minor`. Fill both, by item index, before each sort. */
export class Sorter {
  readonly major: Float64Array;
  readonly minor: Float64Array;
  /** The items being sorted and their major keys; a merge copies its left run to the end of each array. */
  private readonly items: Int32Array;
  private readonly keys: Float64Array;
  private sample: PairSample | undefined;
  /** The inversions that the last sort removed. It may exceed 2³², so no bit operation may touch it. */
  inversionCount = 0;

  constructor(size: number) {
    const capacity = size + (size >> 1);
    const floats = new Float64Array(2 * size + capacity);
    this.major = floats.subarray(0, size);
    this.minor = floats.subarray(size, 2 * size);
    this.keys = floats.subarray(2 * size);
    this.items = new Int32Array(capacity);
  }

  /** The items of `order` (0, 1, 2, … if absent), sorted. Sets `inversionCount`, and fills `sample`. */
  sort(order?: Int32Array, sample?: PairSample): Int32Array {
    // Only the merge sort visits the inversions, so only it can sample them.
    const bucketOrder = sample ? undefined : sortIntoBuckets(this.major, order);
    const sorted = this.mergeSort(bucketOrder ?? order, sample);
    if (bucketOrder) {
      const ranks = new Int32Array(sorted.length);
      for (let rank = 0; rank < sorted.length; rank++) ranks[sorted[rank]] = rank;
      this.inversionCount = countInversions(ranks, ranks, order);
    }
    return sorted;
  }

  /** The items, sorted. Faster than `sort`, but leaves `inversionCount` unspecified. */
  sortWithoutCounting(): Int32Array {
    return this.mergeSort(sortIntoBuckets(this.major));
  }

  /** The nearer to sorted `order` is, the less it costs. */
  private mergeSort(order?: Int32Array, sample?: PairSample): Int32Array {
    const { items, keys, major } = this;
    for (let i = 0; i < major.length; i++) {
      items[i] = order ? order[i] : i;
      keys[i] = major[items[i]];
    }
    this.sample = sample;
    this.inversionCount = 0;
    this.sortRange(0, major.length);
    sample?.finishSort(this.inversionCount);
    return items.slice(0, major.length);
  }

  private sortRange(start: number, end: number): void {
    if (end - start <= MAX_INSERTION_LENGTH) {
      this.sortByInsertion(start, end);
      return;
    }
    const middle = (start + end) >>> 1;
    this.sortRange(start, middle);
    this.sortRange(middle, end);
    this.mergeRuns(this.findInsertionIndex(middle, start), middle, end);
  }

  /** The index of the item at `index` among the sorted items from `start` up to it. */
  private findInsertionIndex(index: number, start: number): number {
    const { items, keys, minor } = this;
    const key = keys[index];
    let target = index;
    while (target > start && keys[target - 1] > key) target--;
    while (target > start && keys[target - 1] === key && minor[items[target - 1]] > minor[items[index]])
      target--;
    return target;
  }

  private sortByInsertion(start: number, end: number): void {
    const { items, keys, sample } = this;
    let { inversionCount } = this;
    for (let index = start + 1; index < end; index++) {
      const target = this.findInsertionIndex(index, start);
      const item = items[index];
      const key = keys[index];
      inversionCount += index - target;
      if (sample && inversionCount > sample.next) sample.drawPairs(item, items, index, inversionCount);
      for (let i = index; i > target; i--) {
        items[i] = items[i - 1];
        keys[i] = keys[i - 1];
      }
      items[target] = item;
      keys[target] = key;
    }
    this.inversionCount = inversionCount;
  }

  private mergeRuns(start: number, middle: number, end: number): void {
    const { items, keys, minor, sample } = this;
    let { inversionCount } = this;
    let next = sample ? sample.next : Infinity;
    let left = minor.length;
    let leftEnd = left;
    for (let i = start; i < middle; i++, leftEnd++) {
      items[leftEnd] = items[i];
      keys[leftEnd] = keys[i];
    }
    let out = start;
    for (let right = middle; left < leftEnd && right < end; out++) {
      // Arithmetic in place of a branch, which would be mispredicted half the time.
      let isInverted = +(keys[right] < keys[left]);
      if (keys[right] === keys[left]) isInverted = +(minor[items[right]] < minor[items[left]]);
      const from = left + ((right - left) & -isInverted);
      items[out] = items[from];
      keys[out] = keys[from];
      inversionCount += (leftEnd - left) & -isInverted;
      if (inversionCount > next)
        next = (sample as PairSample).drawPairs(items[out], items, leftEnd, inversionCount);
      right += isInverted;
      left += 1 - isInverted;
    }
    for (; left < leftEnd; left++, out++) {
      items[out] = items[left];
      keys[out] = keys[left];
    }
    this.inversionCount = inversionCount;
  }
}
