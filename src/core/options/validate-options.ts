// Checks options against their descriptors. The values of a column are checked when it is read.
import { createInvalidValueError, FitError } from "../error.ts";
import { validateChoice, validateFinite, validatePoint } from "../validate.ts";
import {
  appliesTo,
  type NumberRange,
  type OptionDescriptor,
  type OptionTable,
  type OptionTarget,
} from "./descriptor.ts";
import { POINT_OPTIONS } from "./point-options.ts";

/** Also refuses an option that `target` would ignore: a misspelt `weights` must not give an unweighted line. */
export function validateOptions(options: object, target: OptionTarget, table: OptionTable): void {
  validateEachOption(options, target, table, validateOptionValue);
}

/** `validateOptions` for POINT_OPTIONS, none of which is a number. It keeps range checks out of small bundles. */
export function validatePointOptions(options: object, target: OptionTarget): void {
  validateEachOption(options, target, POINT_OPTIONS, validateNonNumericValue);
}

function validateEachOption(
  options: object,
  target: OptionTarget,
  table: OptionTable,
  validateValue: typeof validateOptionValue,
): void {
  if (typeof options !== "object" || options === null)
    throw createInvalidValueError("options", options, "an object");
  for (const name in options) {
    const value: unknown = options[name as keyof object];
    if (value === undefined) continue;
    const descriptor: OptionDescriptor | undefined = table[name];
    // A member of Object.prototype has no `type`.
    if (!descriptor?.type || !appliesTo(descriptor, target)) {
      const accepted = Object.keys(table).filter((other) => appliesTo(table[other], target));
      const message = `This method has no option "${name}". It takes ${accepted.join(", ")}.`;
      throw new FitError("invalid-input", message, { option: name });
    }
    validateValue(name, value, descriptor);
  }
}

function validateNonNumericValue(
  name: string,
  value: unknown,
  { type, choices = [] }: OptionDescriptor,
): void {
  if (type === "choice") validateChoice(name, value, choices);
  if (type === "point") validatePoint(name, value);
}

function validateOptionValue(name: string, value: unknown, descriptor: OptionDescriptor): void {
  const { type, range } = descriptor;
  validateNonNumericValue(name, value, descriptor);
  if (
    type === "number" ||
    type === "probability" ||
    type === "integer" ||
    (type === "column-or-number" && typeof value === "number")
  ) {
    const number = validateFinite(name, value);
    if (type === "integer" && !Number.isSafeInteger(number))
      throw createInvalidValueError(name, value, "an integer");
    if (range && !isInRange(number, range)) throw createInvalidValueError(name, value, describeRange(range));
  }
}

function isInRange(
  value: number,
  { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity }: NumberRange,
): boolean {
  return value >= min && value <= max && value > above && value < below;
}

/** Such as "greater than 0 and less than 1". */
export function describeRange(range: NumberRange): string {
  const phrases = { min: "at least", max: "at most", above: "greater than", below: "less than" };
  return Object.entries(range)
    .map(([bound, limit]) => `${phrases[bound as keyof NumberRange]} ${limit}`)
    .join(" and ");
}
