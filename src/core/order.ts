// Order statistics by selection, in linear time.
import quickselect from "quickselect";

/** The value with `rank` smaller ones before it. Reorders `values` around that index. */
export function selectByRank(values: Float64Array, rank: number): number {
  quickselect(values as unknown as number[], rank, 0, values.length - 1);
  return values[rank];
}

/** The middle value, or the mean of the two middle ones. Reorders `values`. */
export function computeMedian(values: Float64Array): number {
  const half = values.length >> 1;
  const upper = selectByRank(values, half);
  if (values.length % 2 === 1) return upper;
  let lower = values[0];
  for (let i = 1; i < half; i++) lower = Math.max(lower, values[i]);
  return lower / 2 + upper / 2;
}
