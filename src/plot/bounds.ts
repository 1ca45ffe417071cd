// The ranges of a panel's axes, and the points that lie too far outside them to be drawn.
import type { Column } from "../core/points.ts";
import { formatCount } from "../format/text.ts";
import type { LegendEntry, PointSet, PointStyle } from "./chart.ts";
import type { Box } from "./clip.ts";
import { countPoints, selectPoints } from "./point-sets.ts";
import { computeExtent, isNearRange, padRange } from "./range.ts";
import { DEFAULT_POINT, EXCLUDED, OUTLIER, UNASSIGNED, ZERO_WEIGHT } from "./styles.ts";

interface Bounds {
  readonly box: Box;
  /** The points inside `box`. */
  readonly pointSets: PointSet[];
  /** Counts the points of each kind that no line's entry covers. */
  readonly legend: LegendEntry[];
}

/**
 * How many spans of the fitted points a point of each style may lie outside them, and still be drawn.
 * Excluding an extreme point should bring the others into view.
 */
const MAX_DISTANCES = new Map<PointStyle, number>([
  [EXCLUDED, 0.5],
  [OUTLIER, 20],
]);
/** If more than this fraction of the points are distant outliers, they are the subject of the figure. */
const MAX_HIDDEN_OUTLIER_FRACTION = 0.1;

/** `extra` holds further coordinates that must be in view. */
export function computeBounds(
  all: readonly PointSet[],
  extra: Partial<Record<"x" | "y", Column>> = {},
): Bounds {
  const { fitted = [], optional = [] } = Object.groupBy(all, ({ style }) =>
    MAX_DISTANCES.has(style) ? "optional" : "fitted",
  );
  const [x, y] = (["x", "y"] as const).map((axis) =>
    computeExtent([...(countPoints(fitted) > 0 ? fitted : all).map((set) => set[axis]), extra[axis] ?? []]),
  );
  const near = optional.map((set) => {
    const distance = MAX_DISTANCES.get(set.style) ?? 0;
    return selectPoints(set, (i) => isNearRange(set.x[i], x, distance) && isNearRange(set.y[i], y, distance));
  });
  const distantCount = countStyle(optional, OUTLIER) - countStyle(near, OUTLIER);
  const showsAllOutliers = distantCount > Math.max(1, MAX_HIDDEN_OUTLIER_FRACTION * countPoints(all));
  const shown = near.map((set, i) => (showsAllOutliers && set.style === OUTLIER ? optional[i] : set));
  const pointSets = [...fitted, ...shown];
  return {
    box: {
      x: padRange(computeExtent([x, ...shown.map((set) => set.x)])),
      y: padRange(computeExtent([y, ...shown.map((set) => set.y)])),
    },
    pointSets,
    legend: createCountEntries(all, pointSets),
  };
}

function countStyle(pointSets: readonly PointSet[], style: PointStyle): number {
  return countPoints(pointSets.filter((set) => set.style === style));
}

function createCountEntries(all: readonly PointSet[], shown: readonly PointSet[]): LegendEntry[] {
  const names = new Map([
    [DEFAULT_POINT, countStyle(all, OUTLIER) > 0 ? "Inliers" : "Points"],
    [OUTLIER, "Outliers"],
    [ZERO_WEIGHT, "Weight 0"],
    [UNASSIGNED, "On no line"],
    [EXCLUDED, "Excluded"],
  ]);
  return [...names].flatMap(([point, name]) => {
    const count = countStyle(all, point);
    const hiddenCount = count - countStyle(shown, point);
    const remark = hiddenCount > 0 ? `, ${formatCount(hiddenCount)} beyond the axes` : "";
    return count > 0 ? { name: `${name} (${formatCount(count)}${remark})`, point } : [];
  });
}
