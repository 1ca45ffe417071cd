// Input files.
import {
  closeSync,
  existsSync,
  fstatSync,
  globSync,
  openSync,
  readSync,
  type Stats,
  statSync,
} from "node:fs";

import { InputError } from "../table/error.ts";
import type { ReadOptions } from "../table/options.ts";
import { CHUNK_SIZE, openTable, type Source, type Table } from "../table/table.ts";
import { wrapError } from "./system-error.ts";
import type { Progress } from "./terminal.ts";

export const STANDARD_INPUT = "-";
/** In bytes. A smaller file is read before a thread has started and warmed up. */
const MIN_PARALLEL_SIZE = 20e6;
/** The main thread, which applies the row rules and sums the points, cannot keep more busy. */
const MAX_WORKER_COUNT = 3;

/** The files that match a glob pattern, in sorted order. An existing path is never treated as a pattern. */
export function expandPattern(name: string): string[] {
  if (!/[*?[]/.test(name) || existsSync(name)) return [name];
  const paths = globSync(name).filter((path) => !statSync(path, { throwIfNoEntry: false })?.isDirectory());
  if (paths.length === 0) throw new InputError(`No file matches ${name}.`);
  return paths.sort();
}

export function isParquet(paths: readonly string[]): boolean {
  return paths.some((path) => /\.(parquet|pq)$/i.test(path));
}

/** One table from any input files. */
export async function openFiles(
  paths: readonly string[],
  options: ReadOptions,
  progress: Progress,
): Promise<Table> {
  const sources = paths.map((path) => openSource(path, progress));
  if (isParquet(paths)) return (await import("./parquet.ts")).openParquet(paths, options);
  const openFile = (index: number): Promise<Table> => openTable(sources[index], options);
  return paths.length === 1
    ? openFile(0)
    : (await import("./several-files.ts")).concatTables(paths, openFile);
}

export function openSource(path: string, progress: Progress): Source {
  const stats = wrapError(`Cannot read ${path}`, () => getStats(path));
  if (stats.isDirectory()) throw new InputError(`Cannot read ${path}: it is a directory.`);
  const canRepeat = stats.isFile() && path !== STANDARD_INPUT;
  return {
    canRepeat,
    preparse:
      canRepeat && stats.size >= MIN_PARALLEL_SIZE ? createPreparse(path, stats.size, progress) : undefined,
    async *chunks() {
      let bytes = 0;
      for await (const chunk of path === STANDARD_INPUT ? process.stdin : readChunks(path)) {
        bytes += chunk.length;
        progress.update(bytes, stats.isFile() ? stats.size : 0);
        yield chunk;
      }
    },
  };
}

function createPreparse(path: string, size: number, progress: Progress): Source["preparse"] {
  return async function* (schema, request, encoding) {
    const { preparseInThreads } = await import("./preparse-pool.ts");
    const { availableParallelism } = await import("node:os");
    // It stays open, because the reader requests the cells of the last rows after the last chunk.
    const descriptor = wrapError(`Cannot read ${path}`, () => openSync(path, "r"));
    const file = { path, descriptor, size, rangeSize: CHUNK_SIZE, encoding };
    const workerCount = Math.min(MAX_WORKER_COUNT, availableParallelism() - 1);
    let rangeCount = 0;
    for await (const chunk of preparseInThreads(file, schema, request, workerCount)) {
      progress.update(++rangeCount * CHUNK_SIZE, size);
      yield chunk;
    }
  };
}

export function getStats(path: string): Stats {
  return path === STANDARD_INPUT ? fstatSync(0) : statSync(path);
}

/** Synchronous, because nothing else runs meanwhile and a stream starts more slowly. */
export function* readChunks(path: string): Generator<Buffer> {
  const file = wrapError(`Cannot read ${path}`, () => openSync(path, "r"));
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
      const size = wrapError(`Cannot read ${path}`, () => readSync(file, chunk));
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}
