// orthofit/sql: fits lines where the data lives. Only a row of sums for each group leaves the database.

import { createInvalidValueError, FitError, type FitErrorCode } from "../core/error.ts";
import type { Method } from "../core/options/descriptor.ts";
import { LIBRARY_OPTIONS } from "../core/options/library-options.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import { validateChoice } from "../core/validate.ts";
import { analyze } from "../inference/analyze.ts";
import { METHODS } from "../inference/methods.ts";
import type { AnalyzeOptions, Report } from "../inference/report.ts";
import type { Moments } from "../moments/moments.ts";
import { DIALECTS, type DialectName, validateName } from "./dialects.ts";
import { queryGroupMoments, type Run } from "./group-moments.ts";

/**
 * The table and columns to fit, and the options of `analyze` that moments support.
 *
 * @example
 * const options: QueryOptions = { dialect: "postgresql", table: "readings", x: "load", y: "strain", by: "sensor" };
 */
export interface QueryOptions
  extends Pick<
    AnalyzeOptions,
    "method" | "level" | "at" | "atY" | "nullSlope" | "through" | "varianceRatio"
  > {
  readonly dialect: DialectName;
  /** A table or view. A string is one name, dots and all; give a schema as `["schema", "table"]`. */
  readonly table: string | readonly string[];
  readonly x: string;
  readonly y: string;
  readonly weights?: string;
  readonly by?: string | readonly string[];
}

interface Group {
  /** The value of `by`, or an array of values if `by` is one. Absent without `by`. */
  readonly group?: unknown;
  /** The number of rows skipped for a null. */
  readonly skipped: number;
  /** For another method, or to merge groups, with no further query. */
  readonly moments: Moments;
}

/**
 * One group's report, or the reason that it has no line.
 *
 * @example
 * const getSlope = (fit: QueryFit) => (fit.fails ? undefined : fit.slope);
 */
export type QueryFit = Group &
  (
    | (Report & { readonly fails?: undefined })
    | { readonly method: Method; readonly fails: FitErrorCode; readonly message: string }
  );

/**
 * One fit for each group, in the groups' order. Without `by` there is one, and having no line is an error.
 *
 * @example
 * const fitReadings = (run: Run) => fitQuery(run, { dialect: "duckdb", table: "readings", x: "load", y: "strain" });
 */
export async function fitQuery(run: Run, options: QueryOptions): Promise<QueryFit[]> {
  if (typeof run !== "function") throw createInvalidValueError("run", run, "a function from SQL to rows");
  const { dialect: dialectName, table, x, y, weights, by, ...analysis } = options ?? {};
  const dialect = DIALECTS[validateChoice("dialect", dialectName, Object.keys(DIALECTS) as DialectName[])];
  const method = validateAnalysis(analysis);
  const quoteColumn = (option: string, name: unknown): string =>
    dialect.quoteName(["t", validateName(option, name)]);
  const source = {
    table: dialect.quoteName(
      (Array.isArray(table) && table.length > 0 ? table : [table]).map((part) => validateName("table", part)),
    ),
    x: quoteColumn("x", x),
    y: quoteColumn("y", y),
    weights: weights === undefined ? undefined : quoteColumn("weights", weights),
    by: [by ?? []].flat().map((name) => quoteColumn("by", name)),
  };

  return (await queryGroupMoments(run, source, dialect)).map(({ keys, moments, skipped }) => {
    if (keys.length === 0) return { ...analyze(moments, analysis), skipped, moments };
    const group = typeof by === "string" ? keys[0] : keys;
    try {
      return { group, ...analyze(moments, analysis), skipped, moments };
    } catch (error) {
      if (!(error instanceof FitError)) throw error;
      return { group, method, fails: error.code, message: error.message, skipped, moments };
    }
  });
}

/** Finds an invalid option before the query runs. */
function validateAnalysis(analysis: AnalyzeOptions): Method {
  const methods = (Object.keys(METHODS) as Method[]).filter((method) => METHODS[method].fromMoments({}));
  const method = validateChoice("method", analysis.method ?? "total", methods);
  validateOptions(analysis, method, LIBRARY_OPTIONS);
  return method;
}

export type { DialectName, Run };
