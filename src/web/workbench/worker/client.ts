// The page's side of a worker. A fit cannot be interrupted, so stopping one means terminating the worker.
import { signal } from "@preact/signals";
import { type Problem, ProblemError } from "../model/problem.ts";
import type { Call, Reply, ServiceName, Services } from "./protocol.ts";

interface PendingCall extends Call {
  readonly abortSignal?: AbortSignal;
  resolve(value: never): void;
  reject(error: ProblemError): void;
}

/** An aborted call may run this long, which usually avoids starting a worker and opening the table again. */
const ABORT_TIMEOUT_MS = 300;

const WORKER_FAILURE: Problem = {
  kind: "interrupted",
  message:
    "The worker that does the calculations failed to load or has stopped. Check that the server is running.",
};

class WorkerClient {
  /** The call in progress, and the fraction of the file that it has read. */
  readonly activity = signal<{ name: ServiceName; fractionRead?: number }>();
  readonly #pending = new Map<number, PendingCall>();
  #worker: Worker | undefined = this.#startWorker();
  #lastId = 0;

  /** Rejects with a `ProblemError`. An aborted call may never settle. */
  call<Name extends ServiceName>(
    name: Name,
    request: Parameters<Services[Name]>[0],
    abortSignal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Services[Name]>>> {
    return new Promise((resolve, reject) => {
      const call = { id: ++this.#lastId, name, request, abortSignal, resolve, reject };
      this.#pending.set(call.id, call);
      abortSignal?.addEventListener("abort", () =>
        setTimeout(() => this.#pending.has(call.id) && this.#restartWorker(), ABORT_TIMEOUT_MS),
      );
      this.#send(call);
      if (this.#pending.size === 1) this.#updateActivity();
    });
  }

  /** Terminates the worker and rejects its calls. The next call starts another. */
  stop(problem: Problem): void {
    this.#terminateWorker();
    for (const id of [...this.#pending.keys()]) this.#settle({ id, problem });
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("id" in data) this.#settle(data);
      else this.activity.value &&= { ...this.activity.value, ...data };
    };
    worker.onerror = () => this.stop(WORKER_FAILURE);
    return worker;
  }

  #terminateWorker(): void {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }

  #restartWorker(): void {
    this.#terminateWorker();
    for (const call of this.#pending.values()) {
      if (call.abortSignal?.aborted) this.#pending.delete(call.id);
      else this.#send(call);
    }
    this.#updateActivity();
  }

  #send({ id, name, request }: Call): void {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ id, name, request } satisfies Call);
  }

  #settle(reply: Extract<Reply, { id: number }>): void {
    const call = this.#pending.get(reply.id);
    this.#pending.delete(reply.id);
    this.#updateActivity();
    if ("problem" in reply) call?.reject(new ProblemError(reply.problem));
    else call?.resolve(reply.value as never);
  }

  #updateActivity(): void {
    const [first] = this.#pending.values();
    this.activity.value = first && { name: first.name };
  }
}

/** Two workers, so that the grid scrolls and files open while a fit runs. */
export const tableWorker = new WorkerClient();
export const fitWorker = new WorkerClient();
