// An error as plain data, which can pass between threads.
import { UsageError } from "../../../job/usage-error.ts";
import { InputError } from "../../../table/error.ts";

export interface Problem {
  /** An invalid field, invalid data, or a call that did not complete and may be repeated. */
  readonly kind: "field" | "data" | "interrupted";
  readonly message: string;
  /** The options that are invalid, or that would resolve the problem. */
  readonly settings?: readonly string[];
  /** The lines of the table that are invalid. */
  readonly lines?: readonly number[];
  /** The sheets of a workbook that failed to open. */
  readonly sheets?: readonly string[];
}

export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  if (!(error instanceof InputError))
    return { kind: "interrupted", message: error instanceof Error ? error.message : String(error) };
  const { message, setting, lines, sheets } = error;
  // Only the reader can tell that an excluded line is not in the table.
  const isFieldError = error instanceof UsageError || (setting === "exclude" && !lines);
  return {
    kind: isFieldError ? "field" : "data",
    message,
    settings: setting?.split(" "),
    lines,
    sheets,
  };
}
