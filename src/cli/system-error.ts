import { InputError } from "../table/error.ts";

/** Converts a failed system call into an `InputError`. */
export function wrapError<Result>(context: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new InputError(`${context}: ${message.replace(/^\w+: |, .*/gs, "")}.`);
  }
}
