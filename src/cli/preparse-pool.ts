// Distributes the ranges of a large file over worker threads, and yields them in order.
import { once } from "node:events";
import { extname } from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Schema } from "../table/schema/schema.ts";
import { createChunk, type TextChunk } from "../table/text/chunks.ts";
import { type PreparseResult, Preparser } from "../table/text/preparser.ts";
import type { PreparsedChunk, ReadRequest } from "../table/types.ts";
import { type RangedFile, readRange } from "./file-ranges.ts";

/** Enough to keep a worker busy while the main thread folds a batch of points. */
const MAX_TASKS_PER_WORKER = 8;
/** Bounds the memory of the results that wait for an earlier one. */
const MAX_QUEUED_TASKS_PER_THREAD = 16;
const YOUNG_GENERATION_MB = 32;

interface Task {
  readonly rangeIndex: number;
  /** Absent if the main thread parses it. */
  readonly worker?: PoolWorker;
  isDone: boolean;
  preparsed?: PreparseResult;
}

export async function* preparseInThreads(
  file: RangedFile,
  schema: Schema,
  request: ReadRequest,
  workerCount: number,
): AsyncGenerator<PreparsedChunk> {
  const count = new Preparser(schema, request).isApplicable(request) ? workerCount : 0;
  const workers = Array.from({ length: count }, () => new PoolWorker(file, schema, request));
  const queue: Task[] = [];
  let nextLine = 1;
  async function* drainQueue(maxLength: number): AsyncGenerator<PreparsedChunk> {
    while (queue.length > 0 && (queue[0].isDone || queue.length > maxLength)) {
      if (!queue[0].isDone) {
        await queue[0].worker?.waitForMessage();
        continue;
      }
      const { rangeIndex, preparsed } = queue.shift() as Task;
      const readText = (): string => readRange(file, rangeIndex);
      const chunk = preparsed
        ? new LazyChunk(readText, nextLine, preparsed.flags.length)
        : createChunk(readText(), nextLine);
      nextLine += chunk.lineCount;
      yield { chunk, preparsed };
    }
  }
  const localPreparser = new Preparser(schema, request);
  const localKeys: string[] = [];
  try {
    for (let rangeIndex = 0; rangeIndex * file.rangeSize < file.size; rangeIndex++) {
      for (const worker of workers) worker.poll();
      const worker = nextLine >= schema.dataLine ? workers.find(({ hasCapacity }) => hasCapacity) : undefined;
      // With nothing queued, the reader parses the range itself.
      const preparsed =
        worker || queue.length === 0
          ? undefined
          : appendKeys(
              localKeys,
              localPreparser.parse(() => readRange(file, rangeIndex)),
            );
      const task = { rangeIndex, worker, isDone: !worker, preparsed };
      worker?.submit(task);
      queue.push(task);
      yield* drainQueue(MAX_QUEUED_TASKS_PER_THREAD * (count + 1));
    }
    yield* drainQueue(0);
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

/** The reader seldom needs the text of a range that a thread has parsed. */
class LazyChunk implements TextChunk {
  readonly firstLine: number;
  readonly lineCount: number;
  private readonly readText: () => string;
  private cachedText?: string;

  constructor(readText: () => string, firstLine: number, lineCount: number) {
    this.readText = readText;
    this.firstLine = firstLine;
    this.lineCount = lineCount;
  }

  get text(): string {
    this.cachedText ??= this.readText();
    return this.cachedText;
  }
}

/** Replaces a result's new keys with all the keys of its thread. */
function appendKeys(groupKeys: string[], result: PreparseResult): PreparseResult {
  for (const key of result?.groupKeys ?? []) groupKeys.push(key);
  return result && { ...result, groupKeys };
}

class PoolWorker {
  private readonly thread: Worker;
  private readonly port: MessagePort;
  private readonly tasks: Task[] = [];
  private readonly groupKeys: string[] = [];
  private readonly failure = new AbortController();
  private isReady = false;

  constructor(file: RangedFile, schema: Schema, request: ReadRequest) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    // The extension is .ts in the sources and .js in the bundle.
    this.thread = new Worker(new URL(`./preparse-worker${extname(import.meta.url)}`, import.meta.url), {
      workerData: { port: port2, file, schema, request },
      transferList: [port2],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    this.port.on("message", (message) => this.receive(message));
    this.thread.on("error", (error) => this.failure.abort(error));
  }

  get hasCapacity(): boolean {
    return this.isReady && this.tasks.length < MAX_TASKS_PER_WORKER;
  }

  submit(task: Task): void {
    this.tasks.push(task);
    this.port.postMessage(task.rangeIndex);
  }

  /** Reading a file never returns to the event loop, so messages are fetched. */
  poll(): void {
    for (let received = receiveMessageOnPort(this.port); received; received = receiveMessageOnPort(this.port))
      this.receive(received.message);
  }

  async waitForMessage(): Promise<void> {
    await once(this.port, "message", { signal: this.failure.signal });
  }

  terminate(): void {
    this.port.close();
    void this.thread.terminate();
  }

  private receive(message: PreparseResult | "ready"): void {
    if (message === "ready") this.isReady = true;
    else
      Object.assign(this.tasks.shift() ?? {}, {
        isDone: true,
        preparsed: appendKeys(this.groupKeys, message),
      });
  }
}
