/**
 * The two ends of an interval, in ascending order.
 *
 * @example
 * const slopeCI: Interval | undefined = analyze([[1, 2.1], [2, 3.9], [3, 6.2]]).slopeCI;
 */
export type Interval = readonly [low: number, high: number];
