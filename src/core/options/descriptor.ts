// The description of one option. Validation, flags, workbench fields and copied code derive from it.

export const METHOD_NAMES = [
  "vertical",
  "total",
  "deming",
  "reduced-major-axis",
  "york",
  "theil-sen",
  "passing-bablok",
  "robust",
] as const;

/**
 * A way to fit one line.
 *
 * @example
 * const method: Method = "deming";
 */
export type Method = (typeof METHOD_NAMES)[number];

/** What an option is passed to: a method, `findLines`, or `fitPlane` and `fitLineND`. */
export type OptionTarget = Method | "lines" | "space";

export type OptionType =
  | "number"
  | "integer"
  /** A number that may be typed as a percentage. */
  | "probability"
  | "choice"
  | "point"
  /** One value for each point, or one of `choices`. */
  | "column"
  /** One value for each point, or one number for all points. */
  | "column-or-number"
  | "x-values"
  /** Each item is a value of y, or an array of replicates. */
  | "y-readings";

/** `min` and `max` are inclusive; `above` and `below` are exclusive. */
export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly above?: number;
  readonly below?: number;
}

export interface OptionDescriptor {
  readonly type: OptionType;
  readonly range?: NumberRange;
  readonly choices?: readonly string[];
  readonly default?: number | string;
  /** The targets that accept the option. Absent if all of them do. */
  readonly methods?: readonly OptionTarget[];
  /** The name of the workbench's control. Absent if only the library has the option. */
  readonly label?: string;
  /** One lower-case phrase, without the default. */
  readonly help?: string;
}

/** Descriptors by option name. */
export type OptionTable = Readonly<Record<string, OptionDescriptor>>;

export function appliesTo({ methods }: Pick<OptionDescriptor, "methods">, target: OptionTarget): boolean {
  return methods === undefined || methods.includes(target);
}
