// Text layout by estimated widths, because the command has no fonts to measure.

export const SMALL_TEXT = 12;
export const LARGE_TEXT = 13;

/** Widths in ems, slightly above Helvetica's. Scripts from U+2E80 on have square glyphs. */
function estimateEmWidth(character: string): number {
  if (/[\s.,:;()[\]/|!'ijlftrI]/.test(character)) return 0.31;
  if (/\p{Mn}|\p{Cf}/u.test(character)) return 0;
  if (/\p{Emoji_Presentation}/u.test(character)) return 1.3;
  if (/[mwMW%@…→—ЖШЩЮМжшщюм]/.test(character) || character >= "\u2e80") return 1;
  return /\p{Lu}/u.test(character) ? 0.73 : 0.58;
}

const emWidths = new Map<string, number>();

export function measureText(text: string, size: number): number {
  let ems = 0;
  for (const character of text) {
    if (!emWidths.has(character)) emWidths.set(character, estimateEmWidth(character));
    ems += emWidths.get(character) ?? 0;
  }
  return ems * size;
}

/** The width of the widest of `texts`. */
export function measureWidest(texts: readonly string[], size: number): number {
  return Math.max(0, ...texts.map((text) => measureText(text, size)));
}

/** How many of `parts`, from the first, fit in `width`. At least one does. */
function countFitting(parts: readonly string[], size: number, width: number): number {
  let total = 0;
  const index = parts.findIndex((part) => {
    total += measureText(part, size);
    return total > width;
  });
  return index < 0 ? parts.length : Math.max(1, index);
}

/** Each character with its combining marks. */
function splitCharacters(text: string): string[] {
  return text.match(/.\p{M}*/gsu) ?? [];
}

/** Shortens `text` to `width` in the middle, because a name's unit or number comes last. */
function truncateText(text: string, size: number, width: number): string {
  if (measureText(text, size) <= width) return text;
  const characters = splitCharacters(text);
  const available = width - measureText("…", size);
  const start = characters.slice(0, countFitting(characters, size, 0.6 * available));
  const end = characters.slice(-countFitting(characters.toReversed(), size, 0.4 * available));
  return `${start.join("")}…${end.join("")}`;
}

/** Breaks `text` at spaces, or anywhere in a word that is wider than a line. The last line is truncated. */
export function wrapText(text: string, size: number, width: number, maxLineCount = Infinity): string[] {
  const lines: string[] = [];
  let rest = text.trim();
  while (lines.length < maxLineCount - 1 && measureText(rest, size) > width) {
    const characters = splitCharacters(rest);
    const fitting = characters.slice(0, countFitting(characters, size, width)).join("");
    const space = rest.lastIndexOf(" ", fitting.length);
    const end = space > fitting.length / 3 ? space : fitting.length;
    lines.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }
  return rest ? [...lines, truncateText(rest, size, width)] : lines;
}

/** Replaces the characters that XML forbids even when escaped, and those that reorder adjacent text. */
export function stripControlCharacters(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\p{Bidi_Control}]+/gu, " ");
}
