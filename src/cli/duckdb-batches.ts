// The result of a DuckDB query as column batches.
import type { DuckDBDataChunk, DuckDBVector } from "@duckdb/node-api";
import { type ColumnBatch, createColumnBatch } from "../table/batch.ts";
import type { Cell } from "../table/cell.ts";
import type { Column } from "../table/schema/schema.ts";
import { isTimeKind } from "../table/time.ts";
import { getConnection, wrapError } from "./duckdb.ts";

/** A column of times must be selected as numbers in its kind's default unit. */
export async function* queryBatches(
  sql: string,
  columns: readonly Pick<Column, "kind">[],
  firstLine: number,
): AsyncGenerator<ColumnBatch> {
  const connection = await getConnection();
  const result = await wrapError(() => connection.stream(sql));
  let next = result.fetchChunk();
  try {
    for (let line = firstLine; ;) {
      const chunk = await wrapError(() => next);
      if (!chunk?.rowCount) return;
      // DuckDB reads the next chunk while the caller reads this one.
      next = result.fetchChunk();
      yield convertChunk(chunk, columns, line);
      line += chunk.rowCount;
    }
  } finally {
    await next.catch(() => undefined);
  }
}

function convertChunk(
  chunk: DuckDBDataChunk,
  columns: readonly Pick<Column, "kind">[],
  firstLine: number,
): ColumnBatch {
  const converted: Cell[][] = [];
  const getColumn = (index: number): Cell[] => {
    converted[index] ??= convertVector(chunk.getColumnVector(index), columns[index].kind);
    return converted[index];
  };
  return {
    ...createColumnBatch(getColumn, columns.length, firstLine, chunk.rowCount),
    convertNumbers: (index) => copyFiniteNumbers(chunk.getColumnVector(index)),
  };
}

/** NaN for any other value. */
function copyFiniteNumbers(vector: DuckDBVector): Float64Array {
  const values = new Float64Array(vector.itemCount);
  for (let i = 0, count = values.length; i < count; i++) {
    const value = vector.getItem(i);
    values[i] = Number.isFinite(value) ? (value as number) : NaN;
  }
  return values;
}

function convertVector(vector: DuckDBVector, kind: Column["kind"]): Cell[] {
  const timeKind = isTimeKind(kind) ? kind : undefined;
  const cells = new Array<Cell>(vector.itemCount);
  for (let i = 0; i < cells.length; i++) {
    const value = vector.getItem(i);
    if (typeof value === "number") cells[i] = timeKind ? { kind: timeKind, value } : value;
    else if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) cells[i] = Number(value);
    else cells[i] = String(value ?? "");
  }
  return cells;
}
