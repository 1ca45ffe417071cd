// The shapes in which points are passed, and the shape in which the fits read them.

/**
 * `[x, y]`.
 *
 * @example
 * const [x, y]: Point = fitTotal([[0, 1], [2, 5]]).centroid;
 */
export type Point = readonly [x: number, y: number];

/**
 * An array or typed array of numbers.
 *
 * @example
 * const x: Column = Float64Array.of(0, 1, 2);
 */
export type Column = ArrayLike<number>;

/**
 * A number, a BigInt that a number holds exactly, or a `Date` or `Temporal.Instant` as epoch milliseconds.
 *
 * @example
 * const start: Coordinate = new Date("2024-01-01");
 */
export type Coordinate = number | bigint | Date | { readonly epochNanoseconds: bigint };

/** `[x, y]`, where either may be a date. */
export type InputPoint = readonly [x: Coordinate, y: Coordinate];

/** null, undefined and NaN are missing values. */
export type InputValue = Coordinate | null | undefined;

/** The members of an Apache Arrow `Vector` that the library reads. */
export interface ArrowVector extends Iterable<unknown> {
  readonly length: number;
  readonly nullCount: number;
  readonly type: { readonly typeId: number; readonly precision?: number };
  toArray(): unknown;
}

/** An array, a typed array or an Arrow vector, with one value for each point. */
export type InputColumn<Value = InputValue> = ArrayLike<Value> | ArrowVector;

export type Accessor<Row, Value = InputValue> = (row: Row, index: number) => Value;

/** A field of each row, or a column of a columnar object or an Arrow table. */
export type FieldName<Row> = unknown extends Row ? string : NoInfer<keyof Row & string>;

/**
 * The source of one value for each point: a field name, an accessor or a column.
 *
 * @example
 * const channels: Channel<{ price: number }>[] = ["price", (d) => d.price, [9.5, 11]];
 */
export type Channel<Row, Value = InputValue> = FieldName<Row> | Accessor<Row, Value> | InputColumn<Value>;

/**
 * An iterable of rows (pairs, objects, an Arrow table), or an object of columns.
 *
 * @example
 * const pairs: Points = [[0, 1], [1, 3]];
 * const columns: Points = { x: [0, 1], y: [1, 3] };
 */
export type Points<Row = unknown> =
  | Iterable<Row>
  | { readonly x: InputColumn; readonly y: InputColumn }
  | { readonly [Name in keyof Row]: InputColumn<unknown> };

/**
 * The options of every function that reads points.
 *
 * @example
 * const options: Accessors<{ date: Date; price: number }> = { x: "date", y: (d) => d.price, missing: "skip" };
 */
export interface Accessors<Row = unknown> {
  /** Default: the field `x`, or the first element of a pair. */
  readonly x?: Channel<Row>;
  /** Default: the field `y`, or the second element of a pair. */
  readonly y?: Channel<Row>;
  /** `"skip"` omits rows that contain null, undefined or NaN, and sets `skippedCount`. Default `"error"`. */
  readonly missing?: "error" | "skip";
}

/**
 * The options of a weighted fit.
 *
 * @example
 * const options: WeightOptions<{ sd: number }> = { weights: (d) => 1 / d.sd ** 2 };
 */
export interface WeightOptions<Row = unknown> extends Accessors<Row> {
  /** Multipliers of the squared residuals (1/σ²). A point of weight 0 is omitted. */
  readonly weights?: Channel<Row>;
}

/** Validated, finite coordinates. They may be the caller's own arrays, so never write to them. */
export interface Columns {
  readonly x: Float64Array;
  readonly y: Float64Array;
}
