import { DateParser } from "./date-parser.ts";
import { parseDuration } from "./time-parser.ts";

/** An option's value in the default unit: days for an ISO date, seconds for h:mm or h:mm:ss. NaN for other text. */
export function parseTimeArgument(text: string): number {
  return /^\d{4}-/.test(text) ? new DateParser().parse(text, 0) : parseDuration(text);
}
