// The settings of a job, as exports name them.
import type { TextOptionTable } from "../core/options/text-option.ts";
import { READ_OPTIONS } from "../table/options.ts";
import { formatFieldText } from "./field-text.ts";
import { getMethods, isOptionUsed, type Job } from "./job.ts";
import { JOB_OPTIONS, type JobOptionName } from "./options.ts";

export interface Setting {
  readonly name: string;
  readonly label: string;
  readonly text: string;
  readonly isDefault: boolean;
}

/** Every option that was given, and each default that applied. */
export function listSettings(job: Job, readOptions: object = {}): Setting[] {
  const jobSettings = listTable(JOB_OPTIONS, { ...job, method: getMethods(job) }).filter(({ name }) =>
    isOptionUsed(job, name as JobOptionName),
  );
  return [...jobSettings, ...listTable(READ_OPTIONS, readOptions)];
}

function listTable(table: TextOptionTable, values: object): Setting[] {
  return Object.entries(table).flatMap(([name, descriptor]) => {
    const given: unknown = values[name as keyof object];
    const isDefault = given === undefined;
    if (given === false || (isDefault && descriptor.default === undefined)) return [];
    const text = isDefault
      ? String(descriptor.default)
      : given === true
        ? "yes"
        : formatFieldText(descriptor, given);
    return { name, label: descriptor.label ?? name, text, isDefault };
  });
}
