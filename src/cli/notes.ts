import { writeStderr } from "./terminal.ts";

/** Without any fit, the notes on the fits are errors, and the command fails. */
export function printNotes(
  tableNotes: readonly string[],
  fitNotes: readonly string[],
  hasFit: boolean,
): void {
  for (const note of tableNotes) writeStderr(`note: ${note}`);
  for (const note of fitNotes) writeStderr(`${hasFit ? "note" : "error"}: ${note}`);
  if (!hasFit) process.exitCode = 1;
}
