// Omits or rejects incomplete rows, and maps per-point results back to the rows of the input.

import { createInvalidValueError } from "../error.ts";
import { gatherValues, scatterValues } from "../gather.ts";
import type { NumberRange, OptionTable } from "../options/descriptor.ts";
import { FIT_OPTIONS } from "../options/method-options.ts";
import { describeRange } from "../options/validate-options.ts";
import type { Input } from "./open.ts";
import { createMissingValueError, validateValue } from "./read.ts";

const DESCRIPTORS: OptionTable = FIT_OPTIONS;

/** The relation of resolved columns to the rows of the input. */
export interface RowSelection {
  /** The number of input rows. */
  readonly inputCount: number;
  /** The input index of each point. Undefined if no row was skipped. */
  readonly indices?: Int32Array;
  /** Defined exactly if `missing` is `"skip"`. */
  readonly skippedCount?: number;
}

export interface ResolvedColumns extends RowSelection {
  readonly columns: Record<string, Float64Array>;
}

/** Skips or rejects the rows with a missing value, and validates the rest against the descriptors' ranges. */
export function selectCompleteRows(
  input: Input,
  columns: Record<string, Float64Array>,
  labels?: readonly unknown[],
): ResolvedColumns {
  const skipsMissing = input.options.missing === "skip";
  const indices = skipsMissing ? findCompleteRows(input.count, Object.values(columns), labels) : undefined;
  if (labels && !skipsMissing) {
    const index = labels.findIndex(isMissingLabel);
    if (index >= 0) throw createMissingValueError("by", index);
  }
  const selected = indices ? { ...columns } : columns;
  for (const name in selected) {
    if (indices) selected[name] = gatherValues(columns[name], indices);
    validateColumnValues(name, selected[name], DESCRIPTORS[name]?.range, indices);
  }
  const skippedCount = skipsMissing ? input.count - (indices?.length ?? input.count) : undefined;
  return { columns: selected, inputCount: input.count, indices, skippedCount };
}

/** Undefined if every row is complete. */
function findCompleteRows(
  count: number,
  columns: Float64Array[],
  labels?: readonly unknown[],
): Int32Array | undefined {
  const isMissing = labels
    ? Uint8Array.from(labels, (label) => Number(isMissingLabel(label)))
    : new Uint8Array(count);
  for (const values of columns) {
    for (let i = 0; i < count; i++) if (Number.isNaN(values[i])) isMissing[i] = 1;
  }
  if (!isMissing.includes(1)) return undefined;
  const indices = new Int32Array(count);
  let keptCount = 0;
  for (let i = 0; i < count; i++) if (!isMissing[i]) indices[keptCount++] = i;
  return indices.subarray(0, keptCount);
}

function isMissingLabel(label: unknown): boolean {
  return (
    label === null || label === undefined || Number.isNaN(label instanceof Date ? label.getTime() : label)
  );
}

function validateColumnValues(
  name: string,
  values: Float64Array,
  range?: Pick<NumberRange, "min" | "max">,
  indices?: Int32Array,
): void {
  if (!range && Number.isFinite(sumValues(values))) return;
  const { min = -Number.MAX_VALUE, max = Number.MAX_VALUE } = range ?? {};
  const i = findFirstOutside(values, min, max);
  if (i < 0) return;
  const index = indices?.[i] ?? i;
  validateValue(name, values[i], index);
  throw createInvalidValueError(name, values[i], describeRange(range ?? {}), index);
}

/** Finite only if every value is. It is faster than a comparison of each value. */
function sumValues(values: Float64Array): number {
  let sum = 0;
  let i = 0;
  for (; i + 4 <= values.length; i += 4) sum += values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
  for (; i < values.length; i++) sum += values[i];
  return sum;
}

function findFirstOutside(values: Float64Array, min: number, max: number): number {
  for (let i = 0; i < values.length; i++) if (!(values[i] >= min && values[i] <= max)) return i;
  return -1;
}

/** Per-point results at the input's indices, with `fill` in the skipped rows. */
export function expandToInputRows<Values extends Float64Array | Int32Array | Uint8Array>(
  values: Values,
  { indices, inputCount }: RowSelection,
  fill: number,
): Values {
  if (!indices) return values;
  const expanded = new (values.constructor as new (length: number) => Values)(inputCount);
  expanded.fill(fill);
  scatterValues(values, indices, expanded);
  return expanded;
}
