// Everything that derives from the project: the table, the job, its results and its figure.
import { computed, effect, signal } from "@preact/signals";
import type { FigureOptions } from "../../../plot/options.ts";
import { resolveColumns } from "../model/columns.ts";
import { FIGURE_FIELDS, type Fields, parseFields, READ_FIELDS } from "../model/fields.ts";
import { parseJob } from "../model/job.ts";
import { type Problem, ProblemError } from "../model/problem.ts";
import { getEdits } from "../model/project.ts";
import { fitWorker, tableWorker } from "../worker/client.ts";
import type { ChartRequest, FigureSize, FitRequest, TableRequest } from "../worker/protocol.ts";
import { createResource, type Loaded, type Resource } from "./resource.ts";
import { project } from "./store.ts";

const CANCELLATION: Problem = {
  kind: "interrupted",
  message: "Cancelled. The table and the settings are kept.",
};

export const figureSize = signal<FigureSize>();

const readFields = computed(() => parseFields(project.value?.fields ?? {}, READ_FIELDS));

export const table = createResource(
  (): TableRequest | undefined => {
    const { values, problems } = readFields.value;
    return project.value && problems.length === 0
      ? { source: project.value.source, readOptions: values }
      : undefined;
  },
  (request, abortSignal) => tableWorker.call("openTable", request, abortSignal),
);

/** The blocks that the option `rows` selects from. */
export const blocks = createResource(
  (): TableRequest | undefined => {
    const request = table.current.value?.request;
    return request && { ...request, readOptions: { ...request.readOptions, rows: undefined } };
  },
  (request, abortSignal) => tableWorker.call("listBlocks", request, abortSignal),
);

/** The last value of `resource`, unless it belongs to another source. */
export function getLatest<Request extends TableRequest, Value>(
  resource: Resource<Request, Value>,
): Loaded<Request, Value> | undefined {
  const latest = resource.latest.value;
  return latest?.request.source.id === project.value?.source.id ? latest : undefined;
}

export const schema = computed(() => getLatest(table)?.value.schema);

/** The project's fields as they apply to the table. */
export const fields = computed((): Fields => {
  const typed = project.value?.fields ?? {};
  return schema.value ? resolveColumns(schema.value, typed) : typed;
});

export const parsedJob = computed(() => parseJob(project.value?.preset ?? "line", fields.value));

export const sheets = computed(() => getLatest(table)?.value.sheets ?? table.problem.value?.sheets ?? []);
export const sheet = computed(() => getLatest(table)?.value.sheet);

export const edits = computed(() => (project.value ? getEdits(project.value, sheet.value) : []));

export const results = createResource(
  (): FitRequest | undefined => {
    const { job, missingFields, problems } = parsedJob.value;
    const opened = table.current.value;
    if (!opened || missingFields.length > 0 || problems.length > 0) return undefined;
    return { ...opened.request, edits: edits.value, job };
  },
  (request, abortSignal) => fitWorker.call("fit", request, abortSignal),
);

export const figureOptions = computed((): FigureOptions => {
  const { view, ...titles }: FigureOptions = parseFields(fields.value, FIGURE_FIELDS).values;
  return view && getLatest(results)?.value.views.includes(view) ? { view, ...titles } : titles;
});

export const chartRequest = computed((): ChartRequest | undefined => {
  const current = results.current.value;
  return current && { ...current.request, figureOptions: figureOptions.value };
});

export const figure = createResource(
  () => chartRequest.value && figureSize.value && { ...chartRequest.value, ...figureSize.value },
  (request, abortSignal) => fitWorker.call("drawFigure", request, abortSignal),
);

export const problems = computed((): Problem[] => {
  const failures = [table, results, figure].flatMap((resource) => resource.problem.value ?? []);
  return [...readFields.value.problems, ...parsedJob.value.problems, ...failures];
});

/** Whether there will be no result until the user acts. */
export const isBlocked = computed(
  () => !results.current.value && !table.isPending.value && !results.isPending.value,
);

/** Resolves when the result answers the fields as they are now. Never starts a fit. */
export function waitForResult(): Promise<ChartRequest> {
  const { promise, resolve, reject } = Promise.withResolvers<ChartRequest>();
  const dispose = effect(() => {
    if (chartRequest.value) resolve(chartRequest.value);
    else if (isBlocked.value)
      reject(new ProblemError({ kind: "data", message: "There is no current result to export." }));
  });
  return promise.finally(dispose);
}

export function cancelWork(): void {
  if (tableWorker.activity.value) tableWorker.stop(CANCELLATION);
  if (!fitWorker.activity.value) return;
  fitWorker.stop(CANCELLATION);
  // The outcome ended with the worker, so any further use of it would repeat the fit.
  results.fail(CANCELLATION);
}

export function retryWork(): void {
  for (const resource of [table, blocks, results, figure]) resource.retry();
}
