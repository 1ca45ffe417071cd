// What `analyze` takes and gives.
import type { Interval } from "../core/interval.ts";
import type { Fit } from "../core/line.ts";
import type { Method } from "../core/options/descriptor.ts";
import type { OutlierOptions } from "../core/options/robust-options.ts";
import type { Coordinate, InputColumn } from "../core/points.ts";
import type { DemingOptions } from "../fit/closed-form/deming.ts";
import type { VerticalOptions } from "../fit/closed-form/vertical.ts";
import type { PassingBablokOptions } from "../fit/slopes/passing-bablok.ts";
import type { YorkOptions } from "../fit/york/york.ts";
import type { LineEstimate } from "./line-estimate.ts";
import type { NoteFields } from "./notes.ts";

/**
 * The options of `analyze`: its own, and those of the method's fit.
 *
 * @example
 * const options: AnalyzeOptions = { method: "vertical", level: 0.99, weights: "1/x^2", atY: [0.42] };
 */
export interface AnalyzeOptions<Row = unknown>
  extends VerticalOptions<Row>,
    Omit<DemingOptions<Row>, "weights">,
    Partial<Pick<YorkOptions<Row>, "sx" | "sy" | "rho">>,
    Pick<PassingBablokOptions<Row>, "variant">,
    OutlierOptions {
  /** Default `"total"`. */
  readonly method?: Method;
  /** The confidence level of every interval, between 0 and 1. Default 0.95. */
  readonly level?: number;
  /** Values of x at which to predict y. */
  readonly at?: Coordinate | InputColumn<Coordinate>;
  /** Readings of unknowns, from which to estimate x. Each is a number, or an array of replicates. */
  readonly atY?: Coordinate | ArrayLike<Coordinate | ArrayLike<Coordinate>>;
  /**
   * For the vertical, total, reduced major axis and robust fits. `"classical"` assumes one variance, `"sandwich"`
   * does not, and `"auto"` (the default) takes the wider of the two if the scatter tests as unequal.
   */
  readonly intervals?: "auto" | "classical" | "sandwich";
  /** The slope that `slopePValue` tests. Default 0. */
  readonly nullSlope?: number;
}

/**
 * The line's y at one of `at`.
 *
 * @example
 * const { y, yCI }: Prediction = analyze([[1, 2.1], [2, 3.9], [3, 6.2]], { at: 4 }).predictions[0];
 */
export interface Prediction {
  readonly x: number;
  readonly y: number;
  /** The confidence interval of the line's y. */
  readonly yCI?: Interval;
  /** The prediction interval of one new observation of y. Vertical fits, and York fits with exact x. */
  readonly yPI?: Interval;
  /** y − x: how far the method on the y axis reads above the one on the x axis. */
  readonly bias: number;
  readonly biasCI?: Interval;
  /** The bias as a percent of x. */
  readonly biasPercent?: number;
  readonly biasPercentCI?: Interval;
}

/**
 * The x that the line gives for one of `atY`.
 *
 * @example
 * const report = analyze([[1, 2.1], [2, 3.9], [3, 6.2]], { method: "vertical", atY: 5 });
 * const { x, xCI }: InversePrediction = report.inversePredictions[0];
 */
export interface InversePrediction {
  /** The mean of the replicates. */
  readonly y: number;
  readonly replicateCount: number;
  readonly x: number;
  readonly xSE?: number;
  readonly xCI?: Interval;
}

/** Bland and Altman's statistics of the differences y − x. */
export interface DifferenceStatistics {
  readonly meanDifference: number;
  readonly meanDifferenceCI: Interval;
  /** The limits of agreement: the range expected to contain the fraction `level` of the differences. */
  readonly limits: Interval;
  /** The confidence interval of each limit. */
  readonly limitsCI: readonly [lower: Interval, upper: Interval];
}

/**
 * For two methods that measure the same quantity.
 *
 * @example
 * const agreement: Agreement | undefined = analyze([[1, 2.1], [2, 3.9], [3, 6.2]], { method: "deming" }).agreement;
 */
export interface Agreement extends DifferenceStatistics {
  readonly slopeContainsOne?: boolean;
  readonly interceptContainsZero?: boolean;
  /** The same statistics of 200·(y − x)/(x + y), for scatter that grows with the level. */
  readonly percent?: DifferenceStatistics;
}

/** Passing and Bablok's cusum test. A small `pValue` indicates a curve. */
export interface Linearity {
  readonly maxCusum: number;
  readonly pValue: number;
}

export type IntervalMethod = "classical" | "sandwich" | "jackknife" | "rank";

export interface Intervals {
  /** The rule behind the intervals, `slopePValue` and the band. */
  readonly intervalMethod?: IntervalMethod;
  readonly slopeSE?: number;
  readonly interceptSE?: number;
  /** Between slope and intercept. */
  readonly covariance?: number;
  readonly slopeCI?: Interval;
  readonly interceptCI?: Interval;
  /** The two-sided p-value of the hypothesis that the slope is `nullSlope`. */
  readonly slopePValue?: number;
  /** What `sampleLine` derives the bands from. Its fields may change between releases. */
  readonly estimate?: LineEstimate;
}

interface CommonReport extends Fit, Intervals, NoteFields {
  readonly level: number;
  readonly nullSlope: number;
  /** Pearson's correlation. */
  readonly r?: number;
  /** The least and greatest x that were fitted. `Moments` do not keep them. */
  readonly domain?: Interval;
  /** The same for y. */
  readonly range?: Interval;
  /** Whether x was given as dates, which count as epoch milliseconds. */
  readonly isXDate?: boolean;
  readonly isYDate?: boolean;
  /** With `outliers: "exclude"`: 1 for each point that was fitted, otherwise 0. */
  readonly inliers?: Uint8Array;
  readonly predictions?: readonly Prediction[];
  readonly inversePredictions?: readonly InversePrediction[];
  readonly agreement?: Agreement;
}

/** The fields that only some methods report. */
export interface MethodStatistics {
  /** E, the sum of squares that the method minimised. */
  readonly error?: number;
  /** Total and robust: λ₁ ≥ λ₂ of the scatter matrix. */
  readonly eigenvalues?: readonly [number, number];
  /** Vertical: the fraction of the variance of y that the line explains. */
  readonly rSquared?: number;
  /** Vertical: the standard deviation of a residual of weight 1. */
  readonly residualSD?: number;
  /** York: χ² over its degrees of freedom. */
  readonly mswd?: number;
  /** York: the probability of this much scatter if the stated errors are right. */
  readonly pValue?: number;
  /** York: √MSWD if the intervals were widened for overdispersion, otherwise 1. */
  readonly dispersionFactor?: number;
  /** Deming: present if it was estimated from replicates. */
  readonly varianceRatio?: number;
  /** Theil–Sen: Kendall's tau-b of x and y. */
  readonly kendallTau?: number;
  /** Passing–Bablok. */
  readonly linearity?: Linearity;
  /** Robust: the standard deviation of the inliers' perpendicular distances. */
  readonly sigma?: number;
}

/**
 * A fit with its uncertainty, by any method. A statistic that the data cannot support is absent, and a note
 * says why.
 *
 * @example
 * const { slope, slopeCI, notes }: Report = analyze([[1, 2.1], [2, 3.9], [3, 6.2]]);
 */
export interface Report extends CommonReport, MethodStatistics {
  readonly method: Method;
}

type Statistics<
  Present extends keyof MethodStatistics,
  Optional extends keyof MethodStatistics = never,
> = Required<Pick<MethodStatistics, Present>> & Pick<MethodStatistics, Optional>;

export interface StatisticsByMethod {
  vertical: Statistics<"error", "rSquared" | "residualSD">;
  total: Statistics<"error" | "eigenvalues">;
  deming: Statistics<"error", "varianceRatio">;
  "reduced-major-axis": Statistics<"error">;
  york: Statistics<"error" | "dispersionFactor", "mswd" | "pValue">;
  "theil-sen": Statistics<never, "kendallTau">;
  "passing-bablok": Statistics<never, "linearity">;
  robust: Statistics<"error" | "eigenvalues" | "sigma"> & { readonly inliers: Uint8Array };
}

/**
 * The report of one method, such as `MethodReport<"york">`. It is assignable to `Report`.
 *
 * @example
 * const report: MethodReport<"york"> = analyze([[1, 2.1], [2, 3.9], [3, 6.2]], { method: "york", sy: 0.1 });
 */
export type MethodReport<Name extends Method> = Method extends Name
  ? Report
  : Report & { readonly method: Name } & StatisticsByMethod[Name];

type Requested<Option, Fields> = [Option] extends [undefined]
  ? unknown
  : undefined extends Option
    ? unknown
    : Fields;

/** What `analyze` returns for a method and its options `at` and `atY`. */
export type ReportFor<Name extends Method, At, AtY> = MethodReport<Name> &
  Requested<At, { readonly predictions: readonly Prediction[] }> &
  Requested<AtY, { readonly inversePredictions: readonly InversePrediction[] }>;

/**
 * A test between groups.
 *
 * @example
 * const isSignificant = (test: GroupTest) => test.pValue < 0.05;
 */
export interface GroupTest {
  readonly distribution: "F" | "chi-square";
  readonly statistic: number;
  /** One less than the number of groups. */
  readonly df: number;
  /** The second degrees of freedom of F. */
  readonly denominatorDf?: number;
  readonly pValue: number;
}

/** The tests between groups. They are absent, with a note, unless at least two groups support them. */
export interface Comparison extends NoteFields {
  readonly method: Method;
  readonly level: number;
  readonly commonSlope?: number;
  readonly commonSlopeCI?: Interval;
  /** Whether the groups share one slope. */
  readonly slopeTest?: GroupTest;
  /** Whether parallel lines of that slope share one intercept. */
  readonly interceptTest?: GroupTest;
}
