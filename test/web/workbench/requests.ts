// The requests that the page would send to its workers.
import { getColumnKeys, resolveColumns } from "../../../src/web/workbench/model/columns.ts";
import { parseFields, READ_FIELDS } from "../../../src/web/workbench/model/fields.ts";
import { parseJob } from "../../../src/web/workbench/model/job.ts";
import { createSource, getEdits } from "../../../src/web/workbench/model/project.ts";
import { tableServices } from "../../../src/web/workbench/worker/table-services.ts";

export function createTestSource(contents, name = "table.csv") {
  return createSource(name, new Blob([contents]), "file");
}

/** Throws where the page would show a message instead of fitting. */
export async function createFitRequest(project) {
  const { source, preset, fields } = project;
  const reading = parseFields(fields, READ_FIELDS);
  const { schema, sheet } = await tableServices.openTable({ source, readOptions: reading.values });
  const { job, problems, missingFields } = parseJob(preset, resolveColumns(schema, fields));
  const [problem] = [...reading.problems, ...problems];
  if (problem) throw new Error(problem.message);
  if (missingFields.length > 0) throw new Error(`Choose ${missingFields} among ${getColumnKeys(schema)}`);
  return { source, readOptions: reading.values, job, edits: getEdits(project, sheet), figureOptions: {} };
}
