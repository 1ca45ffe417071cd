// The table that a worker has open.

import { InputError } from "../../../table/error.ts";
import type { Schema } from "../../../table/schema/schema.ts";
import { selectBlock } from "../../../table/schema/select-block.ts";
import { CHUNK_SIZE, openTable, type Table } from "../../../table/table.ts";
import type { TableRequest } from "./protocol.ts";
import { StoredGrid } from "./stored-grid.ts";

const BYTES_PER_PROGRESS_REPORT = 16 * CHUNK_SIZE;

let reportProgress = (_fractionRead: number): void => {};

export function setProgressListener(listener: typeof reportProgress): void {
  reportProgress = listener;
}

/** Caches the last result only, so that one copy of a large table is held. A failure is not cached. */
export function memoizeLast<Request, Value>(
  getKey: (request: Request) => unknown,
  compute: (request: Request) => Promise<Value>,
): (request: Request) => Promise<Value> {
  let last: { key: string; value: Value } | undefined;
  return async (request) => {
    const key = JSON.stringify(getKey(request));
    if (last?.key !== key) {
      last = undefined;
      last = { key, value: await compute(request) };
    }
    return last.value;
  };
}

export function getTableKey({ source, readOptions }: TableRequest): unknown {
  return [source.id, readOptions];
}

export const getTable = memoizeLast(getTableKey, async ({ source, readOptions }): Promise<Table> => {
  const bytes = await source.blob.bytes();
  function* chunks(): Generator<Uint8Array> {
    for (let start = 0; start < bytes.length; start += CHUNK_SIZE) {
      if (start > 0 && start % BYTES_PER_PROGRESS_REPORT === 0) reportProgress(start / bytes.length);
      yield bytes.subarray(start, start + CHUNK_SIZE);
    }
    reportProgress(1);
  }
  const table = await openTable({ chunks, canRepeat: true }, readOptions);
  return { ...table, schema: selectDefaultBlock(table) };
});

/** The block that a job would read, so that the grid shows what is fitted. */
function selectDefaultBlock({ blocks, schema }: Table): Schema {
  try {
    return selectBlock(blocks);
  } catch (error) {
    // The job reports the ambiguity, unless its columns resolve it.
    if (error instanceof InputError) return schema;
    throw error;
  }
}

export const getGrid = memoizeLast(getTableKey, async (request) => StoredGrid.read(await getTable(request)));
