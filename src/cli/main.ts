// The command's entry point, and the one place where a failure becomes a message and an exit status.
import { CommanderError } from "commander";
import { getFlag } from "../job/options.ts";
import { UsageError } from "../job/usage-error.ts";
import { InputError } from "../table/error.ts";
import { createProgram } from "./program.ts";
import { writeStderr } from "./terminal.ts";

const BAD_DATA = 1;
const BAD_USAGE = 2;

function reportError(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  if (!(error instanceof InputError)) {
    // Node would also print the line that threw, which in the bundle is most of the program.
    console.error("internal error:", error);
    return BAD_DATA;
  }
  const flags = error.setting?.split(" ").map(getFlag).join(", ");
  writeStderr(`error: ${error.message}${flags ? ` (${flags})` : ""}`);
  return error instanceof UsageError ? BAD_USAGE : BAD_DATA;
}

export async function runCommand(): Promise<void> {
  try {
    await createProgram().parseAsync();
  } catch (error) {
    process.exitCode = reportError(error);
  }
}
