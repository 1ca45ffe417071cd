import type { Random } from "../../core/random.ts";

/** One pair at random from every `stride` that a sort reverses; all of them when the stride is 1. */
export class PairSample {
  /** Two item indices for each pair. */
  private readonly pairs: Int32Array;
  private readonly stride: number;
  private readonly random: Random;
  size = 0;
  /** The index of the next inversion to draw in the current sort. */
  next = 0;
  /** Inversions removed by earlier sorts. */
  private earlierInversionCount = 0;

  constructor(pairs: Int32Array, stride: number, random: Random) {
    this.pairs = pairs;
    this.stride = stride;
    this.random = random;
    this.chooseNext();
  }

  /** Whether it holds every pair: the stride is 1, and the capacity sufficed. */
  get isComplete(): boolean {
    return this.stride === 1 && this.next < Infinity;
  }

  /** `item` has moved before the items that precede `end`, for a total of `inversionCount`. Returns `next`. */
  drawPairs(item: number, items: Int32Array, end: number, inversionCount: number): number {
    while (this.next < inversionCount) {
      this.pairs[2 * this.size] = item;
      this.pairs[2 * this.size + 1] = items[end - ((inversionCount - this.next) | 0)];
      this.size++;
      this.chooseNext();
    }
    return this.next;
  }

  /** Ends a sort, so that the next sort continues the sample. */
  finishSort(inversionCount: number): void {
    this.earlierInversionCount += inversionCount;
    this.next -= inversionCount;
  }

  private chooseNext(): void {
    const { size, stride } = this;
    if (2 * size === this.pairs.length) this.next = Infinity;
    else
      this.next = size * stride + (stride > 1 ? this.random.below(stride) : 0) - this.earlierInversionCount;
  }
}
