// Decimal data is rounded to binary, so values that are equal on paper can differ. Ranks and verdicts must not see that.
import { selectByRank } from "../core/order.ts";
import type { Columns } from "../core/points.ts";
import { getInexactMagnitude } from "../fit/slopes/minus-one.ts";
import { Sorter } from "../fit/slopes/sorter.ts";

const RELATIVE_ERROR = 4 * Number.EPSILON;

export interface RoundedValues {
  readonly values: Float64Array;
  /** A bound on the rounding error of each value. */
  readonly errors: Float64Array;
}

/** A bound on the error of `value` as a decimal number. A safe integer, such as a timestamp, has none. */
export function getRoundingError(value: number): number {
  return RELATIVE_ERROR * getInexactMagnitude(value);
}

/** y + `factor`·x of each point, measured from the median point. `sorted` is ordered by x. */
export function combineColumns(sorted: Columns, factor: number): RoundedValues {
  const { x, y } = sorted;
  const x0 = x[x.length >> 1];
  const y0 = selectByRank(y.slice(), y.length >> 1);
  const [values, errors] = [new Float64Array(x.length), new Float64Array(x.length)];
  for (let i = 0; i < x.length; i++) {
    const [dy, scaledDx] = [y[i] - y0, factor * (x[i] - x0)];
    values[i] = dy + scaledDx;
    errors[i] =
      getRoundingError(y[i]) +
      Math.abs(factor) * getRoundingError(x[i]) +
      RELATIVE_ERROR * (Math.abs(dy) + Math.abs(scaledDx));
  }
  return { values, errors };
}

/** The indices of `values` in increasing order. */
function sortIndices(values: Float64Array): Int32Array {
  const sorter = new Sorter(values.length);
  sorter.major.set(values);
  return sorter.sort();
}

/** Sets the values that agree to within their errors to one value, in place. Returns their order. */
export function mergeTies({ values, errors }: RoundedValues): Int32Array {
  const order = sortIndices(values);
  let first = order[0];
  for (const index of order) {
    if (values[index] - values[first] <= errors[index] + errors[first]) values[index] = values[first];
    else first = index;
  }
  return order;
}
