// The statistics of a column so far, and which of them a cell equals.

export type Statistic =
  "sum" | "mean" | "standard deviation" | "standard error" | "variance" | "count" | "minimum" | "maximum";

export class ColumnStatistics {
  count = 0;
  mean = 0;
  /** About the mean. */
  sumOfSquares = 0;
  min = Infinity;
  max = -Infinity;

  /** Adds `values[start]` to `values[end - 1]`, none of which is NaN. */
  addValues(values: ArrayLike<number>, start = 0, end = values.length): void {
    if (start === end) return;
    const origin = values[start];
    let sum = 0;
    let squares = 0;
    let min = origin;
    let max = origin;
    for (let i = start; i < end; i++) {
      const value = values[i];
      sum += value - origin;
      squares += (value - origin) * (value - origin);
      if (value < min) min = value;
      if (value > max) max = value;
    }
    const count = end - start;
    this.merge({
      count,
      mean: origin + sum / count,
      sumOfSquares: Math.max(0, squares - (sum * sum) / count),
      min,
      max,
    });
  }

  merge(other: Pick<ColumnStatistics, "count" | "mean" | "sumOfSquares" | "min" | "max">): this {
    if (other.count === 0) return this;
    const share = other.count / (this.count + other.count);
    const difference = other.mean - this.mean;
    this.sumOfSquares += other.sumOfSquares + difference * share * this.count * difference;
    this.mean += difference * share;
    this.count += other.count;
    this.min = Math.min(this.min, other.min);
    this.max = Math.max(this.max, other.max);
    return this;
  }

  get standardDeviation(): number {
    return Math.sqrt(this.sumOfSquares / (this.count - 1));
  }

  /**
   * The statistics that round to `value` at `resolution`, the unit of its last digit.
   * `allowsRoundedData` also allows for their having been computed before the data were rounded.
   */
  findMatches(value: number, resolution: number, allowsRoundedData: boolean): Statistic[] {
    const { count, mean, sumOfSquares, min, max, standardDeviation } = this;
    if (count < 2) return [];
    const slack = allowsRoundedData ? 1 : 0;
    const candidates: [statistic: Statistic, expected: number, halfUnits: number][] = [
      ["sum", count * mean, 1 + slack * 2 * Math.sqrt(count)],
      ["mean", mean, 1 + slack],
      ["standard deviation", standardDeviation, 1 + slack],
      ["standard deviation", Math.sqrt(sumOfSquares / count), 1 + slack],
      ["standard error", standardDeviation / Math.sqrt(count), 1 + slack],
      ["variance", standardDeviation ** 2, 1 + slack],
      ["count", count, 0],
      ["minimum", min, 0],
      ["maximum", max, 0],
    ];
    return candidates
      .filter(
        ([, expected, halfUnits]) =>
          Math.abs(value - expected) <= (halfUnits * resolution) / 2 + 1e-13 * Math.abs(value),
      )
      .map(([statistic]) => statistic);
  }
}

/** The unit of the last digit of a number as it is written: 0.01 for 12.03 and for 1.203e1. */
export function computeResolution(text: string): number {
  const [, decimals = "", exponent = 0] = /(?:[.,](\d*))?(?:[ed]([-+]?\d+))?$/i.exec(text) ?? [];
  return 10 ** (+exponent - decimals.length);
}
