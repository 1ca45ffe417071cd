// The one table of methods. `analyze`, the command and the workbench all read it.

import type { Method } from "../core/options/descriptor.ts";
import { inferDeming } from "./deming-intervals.ts";
import type { MethodDescriptor } from "./method.ts";
import { inferReducedMajorAxis, inferRobust, inferTotal, inferVertical } from "./moment-intervals.ts";
import { inferPassingBablok, inferTheilSen } from "./rank-intervals.ts";
import type { AnalyzeOptions } from "./report.ts";
import { inferYork } from "./york-intervals.ts";

export const METHODS: Readonly<Record<Method, MethodDescriptor>> = {
  vertical: {
    title: "Vertical least squares",
    criterion: "minimises squared vertical distances",
    fromMoments: keepsOutliers,
    infer: inferVertical,
  },
  total: {
    title: "Total least squares",
    criterion: "minimises squared perpendicular distances",
    fromMoments: keepsOutliers,
    infer: inferTotal,
  },
  deming: {
    title: "Deming",
    criterion: "minimises squared distances scaled by the ratio of the errors",
    fromMoments: (options) =>
      keepsOutliers(options) &&
      options.errors !== "proportional" &&
      !options.xReplicate &&
      !options.yReplicate,
    jackknifed: true,
    infer: inferDeming,
  },
  "reduced-major-axis": {
    title: "Reduced major axis",
    criterion: "minimises vertical times horizontal distances",
    fromMoments: keepsOutliers,
    infer: inferReducedMajorAxis,
  },
  york: {
    title: "York",
    criterion: "minimises squared distances scaled by each point's own errors",
    fromMoments: () => false,
    infer: inferYork,
  },
  "theil-sen": {
    title: "Theil–Sen",
    criterion: "takes the median of the slopes between pairs of points",
    fromMoments: () => false,
    infer: inferTheilSen,
  },
  "passing-bablok": {
    title: "Passing–Bablok",
    criterion: "takes a median of the pairs' slopes that treats x and y alike",
    fromMoments: () => false,
    infer: inferPassingBablok,
  },
  robust: {
    title: "Robust",
    criterion: "minimises squared perpendicular distances of the inliers",
    fromMoments: () => false,
    infer: inferRobust,
  },
};

function keepsOutliers({ outliers }: AnalyzeOptions): boolean {
  return outliers !== "exclude";
}
