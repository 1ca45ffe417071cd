// Runs the query and converts each row of sums to Moments.
import { createInvalidValueError, FitError } from "../core/error.ts";
import { selectUnit } from "../core/units.ts";
import { CenteredMoments, convertMoments, mergeMoments, setFromSums } from "../moments/centered-moments.ts";
import { Moments } from "../moments/moments.ts";
import type { Dialect } from "./dialects.ts";
import { createMomentsQuery, type Source } from "./query.ts";

type Row = Readonly<Record<string, unknown>>;

/**
 * Runs one SELECT, and returns its rows as objects keyed by column name.
 *
 * @example
 * const createRun = (pool: { query(sql: string): Promise<{ rows: object[] }> }): Run =>
 *   async (sql) => (await pool.query(sql)).rows;
 */
export type Run = (sql: string) => PromiseLike<readonly object[]> | readonly object[];

export interface GroupMoments {
  /** One value for each column of `by`. */
  readonly keys: readonly unknown[];
  readonly moments: Moments;
  /** The number of rows skipped for a null. */
  readonly skipped: number;
}

const INTEGER_TYPE = /^u?(?:tiny|small|big|huge)?int(?:eger)?$/i;
/** JavaScript has no primitive that holds these exactly: a `Date` drops microseconds and adds a time zone. */
const TEXT_TYPE = /^(?:time|date|interval|decimal|numeric|uuid)[^[]*$/i;

export async function queryGroupMoments(run: Run, source: Source, dialect: Dialect): Promise<GroupMoments[]> {
  const rows = await run(createMomentsQuery(source, dialect));
  if (!Array.isArray(rows)) throw createInvalidValueError("The result of run", rows, "an array of rows");
  return rows.map((row: Row) => ({
    moments: readMoments(row),
    keys: source.by.map((_, i) => readKey(row, `g${i}`)),
    skipped: readNumber(row, "skipped"),
  }));
}

function readMoments(row: Row): Moments {
  const readNumbers = (...columns: string[]): number[] => columns.map((column) => readNumber(row, column));
  const [n, invalidCount] = readNumbers("n", "invalid");
  if (invalidCount > 0) {
    const message = `Rows that hold NaN, infinity or a negative weight: ${invalidCount}. Make them NULL to skip them.`;
    throw new FitError("invalid-input", message);
  }
  const moments = new Moments();
  if (n === 0) return moments;
  const [x0, y0, unitX, unitY, unitWeight] = readNumbers("x0", "y0", "x_unit", "y_unit", "w_unit");
  const [plain, sheared] = [
    readNumbers("sw", "su", "sv", "suu", "suv", "svv"),
    readNumbers("sw", "su", "se", "suu", "sue", "see"),
  ].map((sums) => {
    const empty = Object.assign(new CenteredMoments(), { n, unitX, unitY, unitWeight });
    return setFromSums(empty, x0 / unitX, y0 / unitY, sums[0], sums);
  });
  // The residual is a difference from the sum of squares, so the smaller sum keeps more of its digits.
  plain.residual = Math.max(0, (sheared.syy < plain.syy ? sheared : plain).residual);
  const [sizeX, sizeY] = [Math.abs(x0) + (plain.sxx && unitX), Math.abs(y0) + (plain.syy && unitY)];
  mergeMoments(
    moments.summary,
    convertMoments(plain, selectUnit(sizeX), selectUnit(sizeY), selectUnit(unitWeight)),
  );
  return moments;
}

/** Drivers return counts as BigInts or strings, and some return every number as a string. */
function readNumber(row: Row, column: string): number {
  const value = row?.[column];
  if (value === undefined || value === null) {
    const expected = "present: return each row as an object keyed by column";
    throw createInvalidValueError(`Column ${column} of a row from run`, value, expected);
  }
  if (Number.isFinite(Number(value))) return Number(value);
  throw new FitError("invalid-input", "The sums of these values overflow a float64. Rescale them in a view.");
}

/** The same exact, JSON-safe value from every driver. */
function readKey(row: Row, column: string): unknown {
  const text = row[`${column}_text`];
  const type = String(row[`${column}_type`]);
  if (text === null || text === undefined) return null;
  if (INTEGER_TYPE.test(type)) return Number.isSafeInteger(Number(text)) ? Number(text) : text;
  return TEXT_TYPE.test(type) ? text : row[column];
}
