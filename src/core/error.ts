/**
 * The cause of a `FitError`: `"invalid-input"` is a mistake in the call, and the others are data with no answer.
 *
 * @example
 * const code: FitErrorCode = "vertical-line";
 */
export type FitErrorCode =
  "invalid-input" | "too-few-points" | "vertical-line" | "no-direction" | "rank-deficient" | "no-convergence";

export interface FitErrorLocation {
  readonly option?: string;
  readonly index?: number;
  /** The name that starts the message. */
  readonly subject?: string;
}

/**
 * Every failure of the library. `code` separates a caller's mistake from data that has no answer.
 *
 * @example
 * try {
 *   fitVertical([[1, 0], [1, 5]]);
 * } catch (error) {
 *   if (error instanceof FitError) console.log(error.code); // "vertical-line"
 * }
 */
export class FitError extends Error {
  override readonly name = "FitError";
  declare readonly code: FitErrorCode;
  /** The option or column at fault, if one is. */
  declare readonly option?: string;
  /** The index of the value at fault, in the input or in `option`. */
  declare readonly index?: number;
  /** The message without the name that starts it, for an interface that has its own name for the value. */
  declare readonly reason: string;

  constructor(code: FitErrorCode, reason: string, { option, index, subject }: FitErrorLocation = {}) {
    super(subject === undefined ? reason : `${subject} ${reason}`);
    Object.assign(this, { code, option, index, reason });
  }
}

/** An `invalid-input` error whose message is `option`, or `option[index]`, followed by `reason`. */
export function createOptionError(option: string, reason: string, index?: number): FitError {
  const subject = index === undefined ? option : `${option}[${index}]`;
  return new FitError("invalid-input", reason, { option, index, subject });
}

/** The error for an invalid value of `option`, or of `option[index]`. */
export function createInvalidValueError(
  option: string,
  value: unknown,
  expected: string,
  index?: number,
): FitError {
  return createOptionError(option, `is ${describeValue(value)}; it must be ${expected}.`, index);
}

function describeValue(value: unknown): string {
  if (typeof value === "string") return `the string "${value.slice(0, 40)}"`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return Object(value) === value ? `of type ${typeof value}` : String(value);
}

export function createTooFewPointsError(n: number): FitError {
  return new FitError("too-few-points", `A line needs at least two points; got ${n}.`);
}

export function createCoincidentPointsError(): FitError {
  return new FitError("no-direction", "All points coincide. A line needs two distinct points.");
}

export function createNoDirectionError(): FitError {
  return new FitError(
    "no-direction",
    "Every direction fits equally well. Check that the points follow a line.",
  );
}

export function createVerticalLineError(): FitError {
  return new FitError(
    "vertical-line",
    "The line is vertical, so it has no form y = mx + b. Use total least squares (fitTotal).",
  );
}
