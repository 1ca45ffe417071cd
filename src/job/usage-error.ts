import { InputError } from "../table/error.ts";

/** An error in the job, as opposed to the data. */
export class UsageError extends InputError {}
