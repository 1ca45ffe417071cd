export { FitError, type FitErrorCode } from "./core/error.ts";
export { crossing, foot, type ResidualOptions, residuals, yAt } from "./core/geometry.ts";
export type { Fit, LeastSquaresFit, Line } from "./core/line.ts";
export { Moments, type MomentsJSON } from "./core/moments.ts";
export type { Accessors, Column, Point, Points, WeightOptions } from "./core/points.ts";
export type { ThroughOptions } from "./fit/closed-form.ts";
export { fitTotal, type TotalFit } from "./fit/total.ts";
export { fitVertical } from "./fit/vertical.ts";
