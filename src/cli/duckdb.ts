// Embedded DuckDB, which is installed only by those who need it.
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { InputError } from "../table/error.ts";

export type Row = Record<string, unknown>;

let connection: Promise<DuckDBConnection> | undefined;

export function getConnection(): Promise<DuckDBConnection> {
  connection ??= connect();
  return connection;
}

async function connect(): Promise<DuckDBConnection> {
  const { DuckDBInstance } = await import("@duckdb/node-api").catch(() => {
    throw new InputError(
      "Parquet and --engine duckdb need DuckDB. Install it beside orthofit: npm install @duckdb/node-api",
    );
  });
  const instance = await DuckDBInstance.create(":memory:", {
    // Nothing is downloaded, and nothing spills into the working directory.
    autoinstall_known_extensions: "false",
    temp_directory: join(tmpdir(), `orthofit-${process.pid}-${Date.now()}`),
  });
  return instance.connect();
}

export async function runQuery(sql: string): Promise<Row[]> {
  const connected = await getConnection();
  return wrapError(async () => (await connected.runAndReadAll(sql)).getRowObjectsJS());
}

export async function wrapError<Result>(query: () => Promise<Result>): Promise<Result> {
  try {
    return await query();
  } catch (error) {
    throw new InputError(`DuckDB: ${(error as Error).message.split("\n")[0]}`);
  }
}

export function quoteLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** Exactly these files: DuckDB would read a name as a glob pattern or a URL. */
export function formatFileList(paths: readonly string[]): string {
  return `[${paths.map((path) => quoteLiteral(resolve(path).replace(/[*?[]/g, "[$&]"))).join(", ")}]`;
}
