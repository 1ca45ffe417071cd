// The columns of Parquet files, and the SQL that reads each as typed cells.
import { dirname, resolve, sep } from "node:path";
import { DIALECTS } from "../sql/dialects.ts";
import { type TimeKind, UNIT_SECONDS } from "../table/time.ts";
import { formatFileList, runQuery } from "./duckdb.ts";

export interface ParquetColumn {
  readonly name: string;
  readonly kind: "number" | "text" | TimeKind;
  /** Gives a number in the kind's default unit, or a VARCHAR for text. */
  readonly expression: string;
  /** Absent where DuckDB and `formatCell` would write a value differently. */
  readonly keyExpression?: string;
}

export interface ParquetFiles {
  readonly relation: string;
  readonly columns: readonly ParquetColumn[];
}

const INTEGER_TYPE = /^U?(?:(?:TINY|SMALL|BIG|HUGE)INT|INTEGER)$/;
const REAL_TYPE = /^(?:FLOAT|DOUBLE|DECIMAL\(.*\))$/;

export async function describeParquet(paths: readonly string[]): Promise<ParquetFiles> {
  const storedRelation = formatRelation(paths, false);
  const stored = await runQuery(`DESCRIBE FROM ${storedRelation}`);
  // A directory such as site=north/ adds a column, unless it would replace one.
  const directories = paths.flatMap((path) => dirname(resolve(path)).split(sep));
  const keys = directories
    .filter((name) => name.includes("="))
    .map((name) => name.split("=")[0].toLowerCase());
  const isPartitioned =
    keys.length > 0 && !stored.some(({ column_name }) => keys.includes(String(column_name).toLowerCase()));
  const relation = formatRelation(paths, isPartitioned);
  const rows = isPartitioned ? await runQuery(`DESCRIBE FROM ${relation}`) : stored;
  const durations = rows.some(({ column_type }) => column_type === "BIGINT")
    ? await findDurations(paths[0])
    : undefined;
  const columns = rows.map(({ column_name, column_type }) => {
    const name = String(column_name);
    return describeColumn(name, String(column_type), durations?.get(name));
  });
  return { relation, columns };
}

function formatRelation(paths: readonly string[], isPartitioned: boolean): string {
  // By default DuckDB detects partitions.
  return `read_parquet(${formatFileList(paths)}, union_by_name = true${isPartitioned ? "" : ", hive_partitioning = false"})`;
}

/** The ticks per second of each duration. Arrow stores one as a plain integer, with its unit in the file's metadata. */
async function findDurations(path: string): Promise<Map<string, number> | undefined> {
  const [row] = await runQuery(
    `SELECT decode(value) AS base64 FROM parquet_kv_metadata(${formatFileList([path])}) WHERE key = 'ARROW:schema'`,
  );
  if (!row) return undefined;
  const { DataType, tableFromIPC } = await import("apache-arrow");
  try {
    const { fields } = tableFromIPC(Buffer.from(String(row.base64), "base64")).schema;
    return new Map(
      fields.flatMap(({ name, type }) => (DataType.isDuration(type) ? [[name, 1000 ** type.unit]] : [])),
    );
  } catch {
    // A type that the library does not know, in a column that may be unused, must not block the file.
    return undefined;
  }
}

function describeColumn(name: string, type: string, ticksPerSecond?: number): ParquetColumn {
  const column = DIALECTS.duckdb.quoteName([name]);
  const text = `CAST(${column} AS VARCHAR)`;
  const { day } = UNIT_SECONDS;
  if (ticksPerSecond && type === "BIGINT")
    return { name, kind: "duration", expression: `${column} / ${ticksPerSecond}` };
  // An integer stays exact, because it may be a 64-bit key.
  if (INTEGER_TYPE.test(type)) return { name, kind: "number", expression: column, keyExpression: text };
  if (REAL_TYPE.test(type)) return { name, kind: "number", expression: `CAST(${column} AS DOUBLE)` };
  if (type === "TIMESTAMP_NS") return { name, kind: "date", expression: `epoch_ns(${column}) / ${day}e9` };
  if (/^(?:DATE|TIMESTAMP[\w ]*)$/.test(type))
    return { name, kind: "date", expression: `epoch_us(${column}) / ${day}e6` };
  if (/^TIME[\w ]*$/.test(type)) return { name, kind: "clock", expression: `epoch(${column})` };
  if (type === "INTERVAL") return { name, kind: "duration", expression: `epoch(${column})` };
  return { name, kind: "text", expression: text, keyExpression: text };
}
