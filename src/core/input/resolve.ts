// Resolves points of any shape, and their per-point options, into validated columns.
import { createInvalidValueError } from "../error.ts";
import type { OptionTable, OptionTarget } from "../options/descriptor.ts";
import { FIT_OPTIONS } from "../options/method-options.ts";
import type { Accessors, ArrowVector, Columns, Points } from "../points.ts";
import { validateFinite } from "../validate.ts";
import { findColumn, findField, type Input, openInput, resolveChannel, type Source } from "./open.ts";
import { createDefaultAccessor, getValue, readCoordinates, readValues, resolveCoordinate } from "./read.ts";
import { type RowSelection, selectCompleteRows } from "./select-rows.ts";
import { computeRuleWeights, isWeightRule, type WeightRule } from "./weight-rule.ts";

export * from "./select-rows.ts";
export * from "./weight-rule.ts";

const DESCRIPTORS: OptionTable = FIT_OPTIONS;
/** Date and Timestamp, whose values Arrow gives as epoch milliseconds. */
const ARROW_DATE_TYPE_IDS: readonly unknown[] = [8, 10];

/** The options that have a number for each point. */
type ColumnName = {
  [Name in keyof typeof FIT_OPTIONS]: (typeof FIT_OPTIONS)[Name]["type"] extends `column${string}`
    ? Name
    : never;
}[keyof typeof FIT_OPTIONS];

/** Points of weight 0 remain. The columns may be the caller's own arrays, so never write to them. */
export interface ResolvedPoints
  extends Columns,
    RowSelection,
    Readonly<Partial<Record<Exclude<ColumnName, "x" | "y">, Float64Array>>> {
  /** The rule that `weights` was computed from. */
  readonly weightRule?: WeightRule;
  /** The unconverted values of the option `by`. */
  readonly labels?: readonly unknown[];
  readonly isXDate: boolean;
  readonly isYDate: boolean;
}

/**
 * Reads x, y, `by` and every per-point option that is given. An iterable is consumed, so call this once.
 * Only the target `"vertical"` accepts a weight rule.
 */
export function resolvePoints<Row>(
  points: Points<Row>,
  options: Accessors<Row> & { readonly weights?: unknown; readonly by?: unknown },
  target?: OptionTarget,
): ResolvedPoints {
  const input = openInput(points, options);
  const weightRule = getWeightRule(input, options.weights, target);
  const sourceX = resolveCoordinate(input, "x");
  const sourceY = resolveCoordinate(input, "y");
  const columns: Record<string, Float64Array> = readCoordinateColumns(input, sourceX, sourceY);
  for (const name in options) {
    const channel: unknown = options[name as keyof object];
    const isHandled = name === "x" || name === "y" || (name === "weights" && weightRule);
    const isColumn = channel !== undefined && DESCRIPTORS[name]?.type.startsWith("column");
    if (isColumn && !isHandled) columns[name] = readChannel(input, name, channel);
  }
  const labels = options.by === undefined ? undefined : readLabels(input, options.by);
  const { columns: selected, inputCount, indices, skippedCount } = selectCompleteRows(input, columns, labels);
  const firstIndex = indices?.[0] ?? 0;
  const resolved = {
    x: selected.x,
    y: selected.y,
    weights: weightRule && computeRuleWeights(weightRule, selected.x, indices),
    labels: labels && indices ? Array.from(indices, (index) => labels[index]) : labels,
    weightRule,
    inputCount,
    indices,
    skippedCount,
    isXDate: isDateChannel(input, "x", sourceX, firstIndex),
    isYDate: isDateChannel(input, "y", sourceY, firstIndex),
  };
  return Object.assign(resolved, selected);
}

/** Decided by the column's Arrow type, or else by the value in row `index`. */
function isDateChannel(input: Input, name: "x" | "y", source: Source | undefined, index: number): boolean {
  if (source instanceof Float64Array || index >= input.count) return false;
  const value = getValue(input, source ?? createDefaultAccessor(input, name), index);
  if (typeof value === "object") return value !== null;
  const channel = input.options[name] ?? name;
  const column = typeof channel === "string" ? findColumn(input, channel) : channel;
  return ARROW_DATE_TYPE_IDS.includes((column as Partial<ArrowVector> | undefined)?.type?.typeId);
}

function readCoordinateColumns(
  input: Input,
  sourceX?: Source,
  sourceY?: Source,
): Record<"x" | "y", Float64Array> {
  if (typeof sourceX === "object" && typeof sourceY === "object") {
    return { x: readSource(input, "x", sourceX), y: readSource(input, "y", sourceY) };
  }
  const columns = { x: new Float64Array(input.count), y: new Float64Array(input.count) };
  readCoordinates(input, sourceX, sourceY, 0, input.count, columns);
  return columns;
}

/** All values of a field name, accessor or column, not yet validated: pass them to `selectCompleteRows`. */
export function readChannel(input: Input, name: string, channel: unknown): Float64Array {
  if (typeof channel === "number" && DESCRIPTORS[name]?.type === "column-or-number") {
    return new Float64Array(input.count).fill(channel);
  }
  return readSource(input, name, resolveChannel(input, name, channel));
}

function readSource(input: Input, name: string, source: Source): Float64Array {
  if (source instanceof Float64Array) return source;
  const values = new Float64Array(input.count);
  readValues(input, name, source, 0, input.count, values);
  return values;
}

function readLabels(input: Input, channel: unknown): readonly unknown[] {
  const source = resolveChannel(input, "by", channel);
  if (Array.isArray(source)) return source;
  const labels: unknown[] = [];
  for (let i = 0; i < input.count; i++) labels.push(getValue(input, source, i));
  return labels;
}

/** The finite values of a column that is not part of the points. `count` is its required length. */
export function readNumbers(name: string, column: unknown, count = -1): Float64Array {
  if (typeof column !== "object") throw createInvalidValueError(name, column, "an array of numbers");
  const input = { ...openInput({}, {}), count };
  const source = resolveChannel(input, name, column);
  const values = readSource(input, name, source);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) validateFinite(name, getValue(input, source, i), i);
  }
  return values;
}

function getWeightRule(input: Input, weights: unknown, target?: OptionTarget): WeightRule | undefined {
  return target === "vertical" && isWeightRule(weights) && !findField(input, weights) ? weights : undefined;
}
