// The points of an outcome, as source code or JSON.
import { PER_POINT } from "../../../job/job.ts";
import type { GroupOutcome, Outcome } from "../../../job/outcome.ts";

export function formatPointsJson({ byColumns, groups }: Outcome): string {
  return JSON.stringify(byColumns.length === 0 ? getGroupData(groups[0]) : groups.map(getGroupData));
}

export function formatPointsLiteral({ byColumns, groups }: Outcome): string {
  const indent = (items: string[]): string => items.map((item) => `  ${item},\n`).join("");
  return byColumns.length === 0
    ? `{\n${indent(formatProperties(getGroupData(groups[0])))}}`
    : `[\n${indent(groups.map((group) => formatObject(getGroupData(group))))}]`;
}

/** A typed array becomes a reference to the property of that name in the variable `points`. */
export function formatObject(values: object): string {
  const properties = formatProperties(values);
  return properties.length === 0 ? "{}" : `{ ${properties.join(", ")} }`;
}

/** Also escapes the characters that JSON allows but that would end a comment or hide text. */
export function formatLiteral(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatLiteral).join(", ")}]`;
  return JSON.stringify(value).replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

export function formatProperties(values: object): string[] {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) => `${key}: ${value instanceof Float64Array ? `points.${key}` : formatLiteral(value)}`,
    );
}

function getGroupData({ name, points }: GroupOutcome): object {
  const columns = (["x", "y", ...PER_POINT] as const).map((key) => [
    key,
    points?.[key] && Array.from(points[key]),
  ]);
  return { group: name, ...Object.fromEntries(columns) };
}
