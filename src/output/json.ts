// An outcome as the JSON that the command prints and the workbench exports.
import type { TableDescription } from "../job/description.ts";
import type { GroupOutcome, OutcomeStream } from "../job/outcome.ts";
import { listSettings } from "../job/settings.ts";
import { describeTimeScale } from "../table/time.ts";

/** A streamed job keeps no more. The residual CSV lists them all. */
const MAX_LISTED_LINES = 1000;

/** The JSON in chunks, one group at a time. JSON has no infinity or NaN, so a vertical line's slope is `null`. */
export function* generateOutcomeJson(outcome: OutcomeStream, readOptions?: object): Generator<string> {
  const { job, by, comparisons } = outcome;
  yield `${JSON.stringify(describeJson(outcome, readOptions)).slice(0, -1)},"fits":[`;
  const labels: [name: string | undefined, labels: number[]][] = [];
  let separator = "";
  for (const group of outcome.groups) {
    for (const fit of listFits(group, outcome)) {
      yield separator + JSON.stringify(fit);
      separator = ",";
    }
    if (job.kind === "lines") labels.push([group.name, Array.from(group.found?.labels ?? [])]);
  }
  yield "]";
  if (comparisons) yield `,"comparisons":${JSON.stringify(comparisons)}`;
  if (job.kind === "lines")
    yield `,"labels":${JSON.stringify(by === undefined ? (labels[0]?.[1] ?? []) : Object.fromEntries(labels))}`;
  yield "}\n";
}

export function formatOutcomeJson(outcome: OutcomeStream, readOptions?: object): string {
  return [...generateOutcomeJson(outcome, readOptions)].join("");
}

/** The fields that say what was read, and with which settings. */
export function describeJson(
  { job, x, y, z, byColumns, skipped, notes }: TableDescription,
  readOptions?: object,
): object {
  return {
    x: x.name,
    y: y.name,
    z: z?.name,
    by: unwrapSingle(byColumns),
    xUnit: x.time && describeTimeScale(x.time),
    log: job.log,
    settings: Object.fromEntries(listSettings(job, readOptions).map(({ name, text }) => [name, text])),
    skipped: skipped.count,
    skippedLines: skipped.lines.slice(0, MAX_LISTED_LINES),
    skippedReasons: skipped.reasons.slice(0, MAX_LISTED_LINES),
    notes,
  };
}

/** One column of groups gives a string, and several give an array. */
export function unwrapSingle(values: readonly string[] = []): string | readonly string[] | undefined {
  return values.length > 1 ? values : values[0];
}

function listFits({ keys, fits, found }: GroupOutcome, { job }: TableDescription): object[] {
  const group = unwrapSingle(keys);
  const names = job.kind === "fit" ? job.unknownNames : undefined;
  if (found) return found.lines.map((line) => ({ group, method: "lines", ...line }));
  return fits.map((fit) => {
    if ("fails" in fit) return { group, ...fit };
    const inversePredictions = names
      ? fit.inversePredictions?.map((item, i) => ({ name: names[i], ...item }))
      : fit.inversePredictions;
    return { group, ...fit, inliers: fit.inliers && Array.from(fit.inliers), inversePredictions };
  });
}
