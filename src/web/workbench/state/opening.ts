// Opens a file, pasted text or a sample. The current project is replaced only once the new table has opened.
import { batch, effect, signal } from "@preact/signals";
import { formatCountOf } from "../../../format/text.ts";
import { toLineRange } from "../../../table/line-range.ts";
import type { Schema } from "../../../table/schema/schema.ts";
import { haveSameColumns } from "../model/columns.ts";
import { formatExclusions, parseExclusions } from "../model/exclusions.ts";
import { type Fields, omitFields, parseFields, READ_FIELDS, selectFields } from "../model/fields.ts";
import { type Problem, ProblemError, toProblem } from "../model/problem.ts";
import { createProject, createSource, type Project, type Source } from "../model/project.ts";
import type { Sample } from "../model/samples.ts";
import { tableWorker } from "../worker/client.ts";
import type { TableRequest } from "../worker/protocol.ts";
import { table } from "./analysis.ts";
import { commitProject, type Notice, project } from "./store.ts";

export interface FailedOpening {
  readonly name: string;
  readonly problem: Problem;
  /** Absent if the file could not be read at all. */
  readonly source?: Source;
  /** The reading options that were tried. */
  readonly fields: Fields;
}

interface Opening {
  readonly project: Project;
  readonly notice?: Notice;
}

/** The whole file is held in memory, and a browser tab has a few gigabytes at most. */
const MAX_FILE_BYTES = 1e9;

export const failedOpening = signal<FailedOpening>();

/** The last table that was open, whose settings a table with the same columns inherits. */
let previous: { project: Project; schema: Schema } | undefined;
effect(() => {
  const opened = table.current.value;
  if (project.value && opened) previous = { project: project.value, schema: opened.value.schema };
});

/** Only the last opening may take effect. */
let openingCount = 0;

export async function openFile(file: File): Promise<void> {
  const id = ++openingCount;
  try {
    const source = createSource(file.name, await copyFile(file), "file");
    if (id === openingCount) await openSource(source);
  } catch (error) {
    failedOpening.value = { name: file.name, problem: toProblem(error), fields: {} };
  }
}

export function openText(text: string, name = "pasted.txt"): Promise<void> {
  return openSource(createSource(name, new Blob([text]), "text"));
}

export function openSample({ fileName, createTable, preset, fields }: Sample): void {
  openingCount++;
  const source = createSource(fileName, new Blob([createTable()]), "sample");
  commitOpening({ project: createProject(source, preset, fields) });
}

/** `readFields` are the reading options that the user gave after an earlier attempt failed. */
export async function openSource(source: Source, readFields: Fields = {}): Promise<void> {
  const id = ++openingCount;
  try {
    const opening = await prepareOpening(source, readFields);
    if (id === openingCount) commitOpening(opening);
  } catch (error) {
    if (id === openingCount)
      failedOpening.value = { name: source.name, problem: toProblem(error), source, fields: readFields };
  }
}

export function closeTable(): void {
  openingCount++;
  failedOpening.value = undefined;
  commitProject("new table", undefined);
}

function commitOpening({ project: next, notice }: Opening): void {
  batch(() => {
    failedOpening.value = undefined;
    commitProject(`open ${next.source.name}`, next, notice);
  });
}

/** A browser refuses to read a file again once it has changed on disk. */
async function copyFile(file: File): Promise<Blob> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(
      `It is larger than ${MAX_FILE_BYTES / 1e9} GB. The orthofit command reads files of any size.`,
    );
  return new Response(file.stream()).blob().catch(() => {
    throw new Error("It is a directory, or cannot be read.");
  });
}

async function prepareOpening(source: Source, readFields: Fields): Promise<Opening> {
  const saved = await tableWorker.call("readProject", source);
  if (saved) return { project: saved };
  const fresh = createProject(source, "line", readFields);
  if (previous) {
    const { project: old, schema } = previous;
    const oldReadFields = { ...selectFields(old.fields, READ_FIELDS), ...readFields };
    // The corrected table may need the old reading options, or may be saved in another format.
    for (const fields of [oldReadFields, readFields]) {
      const info = await tableWorker
        .call("openTable", toTableRequest({ ...fresh, fields }))
        .catch(ignoreInputError);
      if (info && haveSameColumns(info.schema, schema))
        return inheritSettings(old, { ...fresh, fields }, fresh);
    }
  }
  await tableWorker.call("openTable", toTableRequest(fresh));
  return { project: fresh };
}

function ignoreInputError(error: unknown): undefined {
  if (toProblem(error).kind === "interrupted") throw error;
}

function toTableRequest({ source, fields }: Project): TableRequest {
  const { values, problems } = parseFields(fields, READ_FIELDS);
  if (problems.length > 0) throw new ProblemError(problems[0]);
  return { source, readOptions: values };
}

/** A line number may mean another row in the new table, so a row stays excluded only if its cells are unchanged. */
async function inheritSettings(old: Project, opened: Project, fresh: Project): Promise<Opening> {
  const ranges = parseExclusions(old.fields) ?? [];
  const lines =
    ranges.length === 0
      ? []
      : await tableWorker.call("matchRows", {
          from: toTableRequest(old),
          to: toTableRequest(opened),
          ranges,
        });
  const exclude = formatExclusions(lines.map(toLineRange));
  const fields = omitFields({ ...omitFields(old.fields, READ_FIELDS), ...opened.fields, exclude }, []);
  const sentences = [
    "The columns are the same, so the settings were kept.",
    ranges.length > 0 && `Exclusions were kept for ${formatCountOf(lines.length, "unchanged row")}.`,
    fields.rows && `Only lines ${fields.rows} are read, as before.`,
    old.edits.length > 0 && "Cell edits were not applied to the new file.",
  ];
  const action = { label: "Reset settings", run: () => commitProject("reset settings", fresh) };
  const hasSettings = Object.keys(old.fields).length > 0 || old.edits.length > 0;
  return {
    project: { ...opened, preset: old.preset, fields, inactiveFields: old.inactiveFields },
    notice: hasSettings ? { message: sentences.filter(Boolean).join(" "), action } : undefined,
  };
}
