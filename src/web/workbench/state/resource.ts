// The result of an asynchronous call, kept current as its request changes.
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { type Problem, toProblem } from "../model/problem.ts";

export interface Loaded<Request, Value> {
  readonly request: Request;
  readonly value: Value;
}

export interface Resource<Request, Value> {
  /** The last success, which may answer an earlier request. */
  readonly latest: ReadonlySignal<Loaded<Request, Value> | undefined>;
  /** The success that answers the current request. */
  readonly current: ReadonlySignal<Loaded<Request, Value> | undefined>;
  /** The failure of the current request. */
  readonly problem: ReadonlySignal<Problem | undefined>;
  readonly isPending: ReadonlySignal<boolean>;
  /** Fails the current request, even if it has succeeded. */
  fail(problem: Problem): void;
  /** Repeats the current request if it has failed. */
  retry(): void;
}

/** Calls `load` whenever the JSON of the request changes. An undefined request loads nothing. */
export function createResource<Request, Value>(
  getRequest: () => Request | undefined,
  load: (request: Request, abortSignal: AbortSignal) => Promise<Value>,
): Resource<Request, Value> {
  const request = computed(getRequest);
  const key = computed(() => request.value && JSON.stringify(request.value));
  const attempt = signal(0);
  const latest = signal<Loaded<Request, Value>>();
  const settled = signal<{ key?: string; problem?: Problem }>({});
  const isSettled = computed(() => key.value !== undefined && settled.value.key === key.value);
  const problem = computed(() => (isSettled.value ? settled.value.problem : undefined));

  async function run(sent: Request, sentKey: string, abortSignal: AbortSignal): Promise<void> {
    settled.value = {};
    try {
      const value = await load(sent, abortSignal);
      if (abortSignal.aborted) return;
      batch(() => {
        latest.value = { request: sent, value };
        settled.value = { key: sentKey };
      });
    } catch (error) {
      if (!abortSignal.aborted) settled.value = { key: sentKey, problem: toProblem(error) };
    }
  }

  effect(() => {
    const [sent, sentKey] = [request.peek(), key.value, attempt.value];
    const controller = new AbortController();
    if (sent && sentKey) untracked(() => run(sent, sentKey, controller.signal));
    return () => controller.abort();
  });

  return {
    latest,
    current: computed(() => (isSettled.value && !problem.value ? latest.value : undefined)),
    problem,
    isPending: computed(() => key.value !== undefined && !isSettled.value),
    fail(failure) {
      settled.value = { key: key.value, problem: failure };
    },
    retry() {
      if (problem.value) attempt.value++;
    },
  };
}
