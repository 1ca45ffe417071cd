// What an export says about how it was made.
import manifest from "../../package.json" with { type: "json" };
import { getMethods } from "../job/job.ts";
import type { Outcome } from "../job/outcome.ts";
import { listSettings } from "../job/settings.ts";

export interface Provenance {
  /** The name of the file or files that were read. */
  readonly source?: string;
  readonly readOptions?: object;
}

export const GENERATOR = `orthofit ${manifest.version}`;

/** A list of thousands of readings would fill pages. */
const MAX_TEXT_LENGTH = 4000;

/** The source, the columns that were fitted and every setting that applied. */
export function listProvenance(
  outcome: Outcome,
  { source, readOptions }: Provenance,
): [label: string, text: string][] {
  const { job, x, y } = outcome;
  const entries = new Map([
    ["Source", source],
    ["x", x.label],
    ["y", y.label],
    ["Method", job.kind === "lines" ? "several lines" : getMethods(job).join(", ")],
  ]);
  for (const { name, label, text, isDefault } of listSettings(job, readOptions)) {
    if (["x", "y", "method"].includes(name)) continue;
    const shortText = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
    entries.set(label, isDefault ? `${text} (default)` : shortText);
  }
  return [...entries].filter((entry): entry is [string, string] => entry[1] !== undefined);
}
