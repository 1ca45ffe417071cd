// Every tuning constant of the robust fits. The source of each is a citation, a derivation, or "measured": chosen
// by simulation on the scenes of test/support, where the comment names what limits it.

// Coordinates

/** Values may have passed through float32, whose relative precision this is. */
export const FLOAT32_PRECISION = 1e-7;
/** Normalized coordinates are clamped to this, so that their fourth powers are finite. */
export const MAX_COORDINATE = 1e60;
/** Distances with this relative difference are equal, so that rounding, and hence units, decide nothing. */
export const TIE_TOLERANCE = 1e-9;
/** Of the spread. A finer grid does not affect a fit, and Euclid's algorithm loses its step in rounding. */
export const MIN_GRID_STEP = 1e-4;
/** A residual of one grid step is rounding; the excess allows for the error of the fit. Measured on pixel lines. */
export const ROUNDING_STEPS = 1.25;
/** An axis with fewer distinct values may consist of exact parallel lines, as a rectangle does. */
export const MIN_GRID_LEVELS = 4;
/** Repeats of fewer distinct points than this are copies. Measured on counts at a few doses. */
export const MIN_REPEATED_POINTS = 5;

// Sample sizes

/** A median of this many values has a standard error of 8% of σ, enough for a scale or a starting fit. */
export const PILOT_SAMPLE_SIZE = 256;
/** A line with a tenth of the points keeps about 100 of them. */
export const STRUCTURE_SAMPLE_SIZE = 1024;
/** A line with one point in 40 keeps about 50 of them. */
export const CONSENSUS_SAMPLE_SIZE = 2048;
/** A line with one point in 200 keeps about 20 of them. Also the capacity of histogram.as.ts. */
export const SEGMENT_SAMPLE_SIZE = 4096;
/** With 30% outliers, one sample in 17 is clean in 8 dimensions, and the rate falls geometrically. */
export const MAX_PLANE_SEARCH_DIMENSION = 8;

// The normal distribution, in σ

/** The median absolute residual. */
export const NORMAL_QUARTILE = 0.6745;
/** Holds 99.7% of the inliers. */
export const BAND_SIGMAS = 3;
/** Beyond this the density is negligible: one point in two million. */
export const SUPPORT_SIGMAS = 5;
/** The outer edge of the strips in which clutter is counted. Measured: four times the band gives a steady count. */
export const FLANK_SIGMAS = 15;
/** Structures whose σ differ by this factor are distinct. Measured: the core of t₃ noise is less thin. */
export const SIGMA_RATIO = 3;

// RANSAC (Fischler and Bolles, 1981)

/** A model is missed once in e¹² runs, or once in 400 if half of its samples are too compact to determine it. */
export const LOG_MISS_ODDS = 12;
/** All pairs of up to 25 points are tried, so that small inputs do not depend on the seed. */
export const MAX_EXHAUSTIVE_SAMPLES = 300;
/** 12·40²: enough for a line with one point in 40. */
export const MAX_CONSENSUS_ITERATIONS = 20_000;
/** A pilot sample estimates this inlier fraction with a standard error of 0.03, and no rival can be much larger. */
export const MIN_PILOT_FRACTION = 0.4;
/** Without a threshold. 5·10³ samples find a plane with a tenth of the points in 99% of runs. */
export const MAX_STRUCTURE_ITERATIONS = 5000;
/** Bounds the refits of a consensus set. Measured: they end within 100 even if the threshold cuts into the noise. */
export const MAX_REFITS = 200;
/** −ln of the expected number of false alarms (Moisan and Stival, 2004). Measured on clean samples of 6 to 30. */
export const LOG_FALSE_ALARM_ODDS = 5;
/** The search for a minority in a diffuse band: `cleanCount` samples are expected to hold only its inliers. */
export const FULL_SEARCH = { pointCount: 512, inlierFraction: 0.1, cleanCount: 6 };
/** The same in a thin band, which seldom hides a minority. */
export const BRIEF_SEARCH = { pointCount: 200, inlierFraction: 0.2, cleanCount: 5 };
/** A band is thin if its spread exceeds this many σ: `LINE_ASPECT_RATIO`/√12. */
export const THIN_SPREAD_SIGMAS = 6;
/** Fewer points than this, beyond those that determine a model, do not outvote the majority. Measured at n ≤ 12. */
export const MIN_MINORITY_FREEDOM = 4;

// The forward search (Atkinson and Riani, 2000)

/** In nats: the excess of a gap's gain over its cost. Measured: under 5% of clean sets of five lose a point. */
export const GAP_MARGIN = 0.9;
/** The least t² at which any gap is significant, so points within it are added in one step. */
export const MIN_GAP_SQUARED = 14;

// The residual mixture (Torr and Zisserman, 2000)

/** More points than this beyond 6σ are clutter. Measured: t₃ and exponential noise leave fewer. */
export const SPARSE_FLANK = { count: 4, fraction: 0.008 };
/** The count of an empty flank, which keeps the cutoff finite. */
export const MIN_FLANK_COUNT = 0.1;
/** However dense the clutter, 95% of the inliers are kept. */
export const MIN_CUTOFF_SIGMAS = 2;
/** Measured: with 80% clutter, the iteration converges in about ten steps. */
export const MAX_EM_STEPS = 20;
/** Convergence: the change in one step, in standard errors. Measured: a looser one raises the angle error. */
export const RESIDUAL_EM_TOLERANCE = 0.1;
/** Steps on all points after a sample. Each removes about 85% of the sample's error. */
export const RELOCATION_STEPS = 2;
/** In nats: the evidence that a line ends inside the clutter. Measured on the angle error at 80% clutter. */
export const END_COST = 2;

// Variance functions (Davidian and Carroll, 1987). All measured on constant-CV samples of 8 to 200 points.

/** In nats: the gain at which a function is worth a search, and the gain at which it replaces constant variance. */
export const VARIANCE_GAIN = { candidate: 2, accepted: 3.5 };
export const MAX_VARIANCE_ROUNDS = 4;
/** The points at each end whose residuals give a first function. */
export const END_BLOCK = { fraction: 1 / 8, minCount: 3 };
/** In nats: ln(2·16), for the sign of an outlier's residual and a magnitude within a factor of e¹⁶. */
export const OUTLIER_COST = 3.5;

// Ties and designs. All measured on blanks, replicates, censored readings and log-normal x.

/** Points are one-sided if under `maxFraction` are on the other side. Chance does that to `minCount` once in 128. */
export const ONE_SIDED = { maxFraction: 0.1, minCount: 8 };
/** If this fraction of the points lie on one side of a tied value, they are measurements rather than outliers. */
export const MIN_UNTIED_FRACTION = 0.25;
/** How far the tail of a skewed x extends from its dense end, in σ of that end: one point, and several. */
export const MAX_SKEW_SIGMAS = { single: 10, several: 25 };

// Segment shapes, as length over σ

/** A uniform square has √12, and a round normal cloud 4 to 6. */
export const CLUMP_ASPECT_RATIO = 4;
export const BLOB_ASPECT_RATIO = 8;
/** Measured: no strip of a normal cloud that is this long is significant. */
export const LINE_ASPECT_RATIO = 20;
/** Measured on staircases: a longer segment is too thin to cover short lines that cross it. */
export const MAX_HIDING_ASPECT_RATIO = 100;
/** A normal cloud with a larger ratio of axes is a line: its length is 12σ or more. */
export const MAX_CLOUD_ELONGATION = 2.5;

// Segment proposals. All measured on the stars and on laser scans, for speed at equal accuracy.

export const PAIR_COUNT = { perPoint: 1.5, base: 20 };
/** A partner is the nearest of this many points: distant ones fix a direction, and near ones find short lines. */
export const PARTNER_CANDIDATE_COUNTS = [1, 4, 1, 16];
/** Uniform clutter reaches a score of about 1.7·ln n, and never `certain`. */
export const BOX_SCORE = { chancePerLogCount: 1.7, certain: 60 };
/** Boxes are tried in descending order of score, so after this many failures the rest would fail too. */
export const MAX_FAILED_PROPOSALS = 5;
/** A round that adds fewer segments than this has exhausted the clutter. */
export const MIN_ROUND_ADDITIONS = 4;

// Segment refinement. All measured on the stars and on laser scans.

/** Convergence: the change in one step, in standard errors. */
export const EM_TOLERANCE = 0.15;
/**
 * Ends are sought within `window` half-lengths, so a fragment can triple in one step, and for a lower density,
 * since a segment that is cut short appears denser and would stay short.
 */
export const END_SEARCH = { window: 3, densityFactor: 0.7, maxBinCount: 3000 };
/** Steps before and after the test that abandons a trial unless it gains 1/`leniency` of its cost. */
export const TRIAL_STEPS = { early: 3, late: 8, leniency: 3 };
/** Steps in which all components adjust to a change. */
export const ADJUSTMENT_STEPS = 3;
/** Steps on all points, after the search. */
export const FINAL_STEPS = 3;
/** Two points determine a line, and a third its σ. */
export const MIN_GROUP_SIZE = 3;
/** Clean data keeps this much clutter, so that a single outlier has a finite likelihood. */
export const MIN_CLUTTER_COUNT = 0.5;
/** Points beyond `maxDistance` spreads would dilute the clutter. With 16 angles, a square's box is within 10%. */
export const AREA_SEARCH = { maxDistance: 16, angleCount: 16 };

// Segment selection, by minimum description length (Rissanen, 1978). All measured.

/** At 1 faint lines are lost; at 0.6 lines split by chance. */
export const COST_SCALE = 0.75;
/** Until its neighbors are found they count as clutter, so a segment enters at this fraction of its cost. */
export const PROVISIONAL_PENALTY = 0.75;
/** The fractions of its cost that a segment must gain over its flanks and over a normal cloud, or a wide one must. */
export const COST_FRACTION = { flank: 0.4, cloud: 0.6, wide: 3 };
/** σ may reach `maxRatio` times the `quantile` of the lines' σ, which `segmentCount` segments establish. */
export const SHARED_NOISE = { quantile: 0.25, maxRatio: 3.5, segmentCount: 2 };
/** A wider segment needs this many points, or this fraction of all, for its residuals to outweigh the other lines. */
export const MIN_WIDE_SUPPORT = { count: 25, fraction: 0.2 };
/** Of the expected median. Independent points fall below it in about one set of 20 points in ten. */
export const MIN_NEIGHBOR_RATIO = 0.6;
/** In standard errors: the moment of the residuals at which a cut is tried. */
export const LACK_OF_FIT_SCORE = 1.5;
/** Off center, because the middle one of three parallel lines lies on the center. */
export const SIDE_CUT_SIGMAS = 0.6;
/** In nats: about one segment's cost. A pass that gains less is the last. */
export const MIN_PASS_GAIN = 30;
/** Scenes converge in two or three passes. This bounds the time on curves, which can be divided indefinitely. */
export const MAX_PASSES = 8;

// Labels. All measured on the stars, and on single lines with skewed or clustered x.

/** A σ within `maxScore`/√n of the median on a log scale moves toward it by `exponent`. */
export const SIGMA_SHRINKAGE = { maxScore: 3, exponent: 2 / 3 };
/** The distance from its line of a point beyond a segment's end, and the limit on its growth with prediction error. */
export const EXTENSION = { sigmas: 3.5, maxInflation: 2 };
/**
 * `chiSquared`: the 99.75% quantile on two degrees of freedom. `lightFraction` of a line's points may align by chance.
 * The halves of one normal are 1.3 summed σ apart and have 0.6 of its σ; two normals 4σ apart are 2 summed σ apart.
 */
export const JOIN = { chiSquared: 12, lightFraction: 0.2, unimodalSigmas: 1.8, maxSigmaGrowth: 1.75 };
/** A threshold stands for 2σ to 4σ. In normalized units, σ stays positive and below the scene's width. */
export const THRESHOLD_SIGMA = { minRatio: 1 / 4, maxRatio: 1 / 2, maxFloor: 0.2, minDistance: 1e-12 };
/** Spreads that differ by this ratio suggest different units. One extreme value compresses an axis at most so much. */
export const UNLIKE_UNITS = { spreadRatio: 20, maxCompression: 100 };
/** Integers that were typed in: exact lines are accepted if they are this large and cover this fraction. */
export const EXACT_LINES = { maxPointCount: 200, minFraction: 0.8, minSize: 5 };
/** Up to `maxPointCount` points may be too few for a significant line. Groups under `detailFraction` of it are details. */
export const SINGLE_LINE = { maxPointCount: 50, detailFraction: 0.35 };
