// Names, lists and counts in messages.

/** A cell or a name as a message shows it. */
export function quoteText(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** The first few of `total` items, for a message. */
export function formatList(items: readonly (string | number)[], total = items.length): string {
  const shown = items.slice(0, 20);
  return shown.join(", ") + (total > shown.length ? ` and ${formatCount(total - shown.length)} more` : "");
}

/** 1,234,567. `toLocaleString` would add a quarter to the command's start-up. */
export function formatCount(count: number): string {
  return count < 1000 && count >= 0 ? String(count) : String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 row" or "1,200 rows", for a noun with a regular plural. */
export function formatCountOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Ascending integers, with each run of three or more as a range: "3-5, 9". */
export function formatRanges(values: readonly number[]): string {
  const parts: string[] = [];
  for (let start = 0, end = 1; start < values.length; start = end++) {
    while (values[end] === values[end - 1] + 1) end++;
    parts.push(end - start > 2 ? `${values[start]}-${values[end - 1]}` : values.slice(start, end).join(", "));
  }
  return parts.join(", ");
}

export function isAsciiText(text: string): boolean {
  return !/\P{ASCII}/u.test(text);
}

/** Replaces control and bidirectional characters with escapes, so that a cell cannot control the terminal. */
export function escapeControlCharacters(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the function exists to match them
  const controls = /[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
  return text.replace(controls, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
