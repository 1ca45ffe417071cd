// The SQL that computes each group's moments. It scans twice: for a centre, units and a rough slope, then for the sums.
// PostgreSQL raises an error where a product underflows, so every factor is scaled to about 1 or flushed to 0.
import type { Dialect } from "./dialects.ts";

/** All of these are SQL, already quoted. Columns belong to `table`, which the query calls `t`. */
export interface Source {
  readonly table: string;
  readonly x: string;
  readonly y: string;
  readonly weights?: string;
  readonly by: readonly string[];
}

/** A scaled offset below its reciprocal is flushed to 0, so a square is at least 1e-140. */
const OFFSET_RANGE = "1e70";
/** The same for a scaled weight, and for the unscaled factors of the first scan. */
const FACTOR_RANGE = "1e150";

/** u and v are the scaled offsets of x and y from the centre, and e is v less a rough line. */
const PRODUCTS = ["u", "v", "e", "uu", "uv", "vv", "ue", "ee"];

export function createMomentsQuery(source: Source, dialect: Dialect): string {
  const groups = source.by.map((_, i) => `g${i}`);
  const rows = selectRows(source, dialect);
  const join = groups.map((group) => dialect.formatNullSafeEquals(`r.${group}`, `o.${group}`)).join(" AND ");
  // Drivers round or wrap some types, so each key also comes as text.
  const keys = groups.flatMap((group) => [
    group,
    `CAST(${group} AS ${dialect.text}) AS ${group}_text`,
    `${dialect.getTypeName(group)} AS ${group}_type`,
  ]);
  const isWeighted = source.weights !== undefined;
  const sums = PRODUCTS.map(
    (factors) => `sum(${isWeighted ? "w * " : ""}${[...factors].join(" * ")}) AS s${factors}`,
  );
  const divide = dialect.raisesUnderflow
    ? divideOrFlush
    : (value: string, divisor: string) => `(${value}) / ${divisor}`;
  const residual = dialect.raisesUnderflow
    ? `CASE WHEN abs(v - shear * u) < 1 / ${OFFSET_RANGE} THEN 0 ELSE v - shear * u END`
    : "v - shear * u";
  const constants = ["x0", "y0", "x_unit", "y_unit", "w_unit"];
  return `
    SELECT ${formatPrefix(keys)}count(w) AS n,
      count(CASE WHEN missing THEN 1 END) AS skipped, count(CASE WHEN NOT valid THEN 1 END) AS invalid,
      ${formatPrefix(constants.map((name) => `min(${name}) AS ${name}`))}
      sum(w) AS sw, ${sums.join(", ")}
    FROM (
      SELECT *, ${residual} AS e
      FROM (
        SELECT ${formatPrefix([...groups.map((group) => `r.${group}`), ...constants])}missing, valid, shear,
          ${isWeighted ? divide("w", "w_unit", FACTOR_RANGE) : "w"} AS w,
          ${divide("x - x0", "x_unit", OFFSET_RANGE)} AS u,
          ${divide("y - y0", "y_unit", OFFSET_RANGE)} AS v
        FROM (${rows}) AS r JOIN (${selectOrigins(rows, groups, isWeighted)}) AS o ON ${join || "TRUE"}
        ${dialect.optimizationFence}
      ) AS scaled
    ) AS sheared ${formatGroupBy(groups)}
    ${groups.length > 0 ? `ORDER BY ${groups.map((group) => `${group} NULLS LAST`).join(", ")}` : ""}`;
}

/** x, y and w are null in a row that is not fitted. */
function selectRows({ table, x, y, weights = "1", by }: Source, { double }: Dialect): string {
  const infinity = `CAST('Infinity' AS ${double})`;
  // All three engines sort NaN above infinity, so one comparison rejects both.
  return `
    SELECT ${formatPrefix(by.map((_, i) => `g${i}`))}missing, valid,
      CASE WHEN valid AND w > 0 THEN x END AS x, CASE WHEN valid AND w > 0 THEN y END AS y,
      CASE WHEN valid AND w > 0 THEN w END AS w
    FROM (
      SELECT *, (x IS NULL OR y IS NULL OR w IS NULL) AS missing,
        (abs(x) < ${infinity} AND abs(y) < ${infinity} AND w >= 0 AND w < ${infinity}) AS valid
      FROM (
        SELECT ${formatPrefix(by.map((column, i) => `${column} AS g${i}`))}
          CAST(${x} AS ${double}) AS x, CAST(${y} AS ${double}) AS y, CAST(${weights} AS ${double}) AS w
        FROM ${table} AS t
      ) AS typed
    ) AS validated`;
}

/** The centre and the shear only limit cancellation in the second scan, so they need not be accurate. */
function selectOrigins(rows: string, groups: readonly string[], isWeighted: boolean): string {
  const [xUnit, yUnit] = ["x", "y"].map((axis) => selectUnit(`max(${axis}) - min(${axis})`));
  const slope = "regr_slope(y, x)";
  const logShear = `ln(abs(${slope})) + ln(${xUnit}) - ln(${yUnit})`;
  return `
    SELECT ${formatPrefix(groups)}${selectCentre("x", isWeighted)} AS x0, ${selectCentre("y", isWeighted)} AS y0,
      ${xUnit} AS x_unit, ${yUnit} AS y_unit, ${selectUnit("max(w)")} AS w_unit,
      CASE WHEN max(x) > min(x) AND ${slope} <> 0 THEN
        CASE WHEN abs(${logShear}) < ln(${OFFSET_RANGE}) THEN ${slope} * ${xUnit} / ${yUnit} ELSE 0 END
      ELSE 0 END AS shear
    FROM (${rows}) AS r ${formatGroupBy(groups)}`;
}

/** Clamped to the data's range, the centre of equal values is exactly that value. */
function selectCentre(axis: string, isWeighted: boolean): string {
  const product = `CASE WHEN least(w, abs(${axis})) > 1 / ${FACTOR_RANGE} THEN w * ${axis} ELSE 0 END`;
  const sum = `sum(${isWeighted ? product : axis})`;
  return `least(greatest(${divideOrFlush(sum, "sum(w)", FACTOR_RANGE)}, min(${axis})), max(${axis}))`;
}

/** A power of two near `size`: dividing by it rounds nothing. */
function selectUnit(size: string): string {
  return `CASE WHEN ${size} > 0 THEN power(2, floor(ln(${size}) / ln(2))) ELSE 1 END`;
}

/** `value / divisor`, or 0 where that is below `1 / range`. A null stays null. */
function divideOrFlush(value: string, divisor: string, range: string): string {
  return `CASE WHEN least(abs(${value}), 1e308 / ${range}) * ${range} < ${divisor} THEN 0 ELSE (${value}) / ${divisor} END`;
}

function formatPrefix(columns: readonly string[]): string {
  return columns.map((column) => `${column}, `).join("");
}

function formatGroupBy(groups: readonly string[]): string {
  return groups.length > 0 ? `GROUP BY ${groups.join(", ")}` : "";
}
