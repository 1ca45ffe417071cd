// Parses the values of a link's fields. Each function throws a `LinkError` that names the field.
import type { Point } from "../../../index.ts";

export class LinkError extends Error {}

export interface Limits {
  readonly min: number;
  readonly max: number;
}

const MAX_QUOTED_LENGTH = 24;

export function createFieldError(field: string, expected: string, text: string | undefined): LinkError {
  const actual = text === undefined ? "nothing" : `"${text.slice(0, MAX_QUOTED_LENGTH)}"`;
  return new LinkError(`${field}: expected ${expected}, got ${actual}`);
}

export function parseNumber(field: string, text: string, { min, max }: Limits): number {
  const value = Number(text);
  if (text.trim() !== "" && value >= min && value <= max) return value + 0;
  throw createFieldError(field, `a number from ${min} to ${max}`, text);
}

/** `count` numbers joined by "_". */
export function parseNumbers(field: string, text: string, count: number, limits: Limits): number[] {
  const parts = text.split("_");
  if (parts.length !== count) throw createFieldError(field, `${count} numbers joined by "_"`, text);
  return parts.map((part) => parseNumber(field, part, limits));
}

export function parsePoint(field: string, text: string, limits: Limits): Point {
  const [x, y] = parseNumbers(field, text, 2, limits);
  return [x, y];
}

export function parseChoice<Choice extends string>(
  field: string,
  text: string | undefined,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === text);
  if (choice === undefined) throw createFieldError(field, `one of ${choices.join(", ")}`, text);
  return choice;
}

export function parseBoolean(field: string, text: string): boolean {
  return parseChoice(field, text, ["true", "false"]) === "true";
}

/** Items joined by "*", with distinct integer ids below `idLimit`. */
export function parseItems<Item extends { id: number }>(
  field: string,
  text: string,
  idLimit: number,
  parseItem: (text: string, index: number) => Item,
): Item[] {
  const items = text === "" ? [] : text.split("*").map(parseItem);
  const usedIds = new Set<number>();
  for (const { id } of items) {
    if (!Number.isInteger(id) || id < 0 || id >= idLimit || usedIds.has(id)) {
      throw createFieldError(field, `distinct integer ids below ${idLimit}`, String(id));
    }
    usedIds.add(id);
  }
  return items;
}

/** 32-bit FNV-1a, in base 36. */
export function computeChecksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}
