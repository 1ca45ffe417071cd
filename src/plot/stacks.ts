// Finds the points that one marker would hide, so that it can show their number.
import type { PointSet, PointStyle } from "./chart.ts";
import type { Frame } from "./figure.ts";

/** Points of one style at one position. */
export interface Stack {
  readonly left: number;
  readonly top: number;
  readonly pointSet: PointSet;
  /** The index of its first point in `pointSet`. */
  readonly index: number;
  count: number;
}

/** `undefined` if there would be more than `maxCount` stacks. */
export function findStacks(
  frame: Frame,
  pointSets: readonly PointSet[],
  maxCount: number,
): Stack[] | undefined {
  const stacks: Stack[] = [];
  const byStyle = new Map<PointStyle, Map<number, Stack>>();
  for (const pointSet of pointSets) {
    const { x, y, style } = pointSet;
    const byPosition = byStyle.get(style) ?? new Map<number, Stack>();
    byStyle.set(style, byPosition);
    for (let index = 0; index < x.length; index++) {
      const [left, top] = [frame.x(x[index]), frame.y(y[index])];
      // The position to a 64th of a pixel, as one integer.
      const key = Math.round(64 * (left - frame.left)) * 2 ** 15 + Math.round(64 * (top - frame.top));
      let stack = byPosition.get(key);
      if (!stack) {
        stack = { left, top, pointSet, index, count: 0 };
        byPosition.set(key, stack);
        if (stacks.push(stack) > maxCount) return undefined;
      }
      stack.count++;
    }
  }
  return stacks;
}
