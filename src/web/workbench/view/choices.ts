// What a field offers, and how the page words it. An option or a value with no wording here is shown as it is.
import { formatLevel } from "../../../format/numbers.ts";
import type { Schema } from "../../../table/schema/schema.ts";
import { isTimeKind } from "../../../table/time.ts";
import { getColumnKeys } from "../model/columns.ts";
import { type FieldName, getDescriptor } from "../model/fields.ts";

export interface Choice {
  readonly value: string;
  readonly label: string;
  /** The heading under which it is listed. */
  readonly group?: string;
}

const VALUE_LABELS: Partial<Record<FieldName, Record<string, string>>> = {
  log: { xy: "x and y" },
  errorsAs: { "1sigma": "1σ", "2sigma": "2σ", percent: "1σ, percent", "2sigma-percent": "2σ, percent" },
  intervals: { auto: "Automatic" },
  delimiter: {
    ",": "Commas",
    ";": "Semicolons",
    tab: "Tabs",
    "|": "Bars",
    space: "Spaces",
    "  ": "Runs of spaces",
  },
  decimal: { ".": "Point, 1.5", ",": "Comma, 1,5" },
  dateOrder: { dmy: "Day first", mdy: "Month first", ymd: "Year first" },
};

/** For fields that also take other values. */
const SUGGESTIONS: Partial<Record<FieldName, Record<string, string>>> = {
  encoding: {
    "windows-1252": "Western European, from Excel on Windows",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    macintosh: "Western European, from Excel on a Mac",
    shift_jis: "Japanese",
    gb18030: "Chinese",
    "euc-kr": "Korean",
  },
};

const EMPTY_LABELS: Partial<Record<FieldName, string>> = {
  x: "Choose…",
  y: "Choose…",
  log: "Neither",
  weights: "Equal",
  exclude: "Such as 4, 9-12",
  na: "Such as -9999",
  rows: "All",
  encoding: "UTF-8",
  title: "None",
  at: "Such as 5; 10",
  atY: "One unknown on each line, such as\n0.52\nRiver: 0.41 / 0.43",
  through: "Such as 0; 0",
  maxGap: "None",
};

export function getValueLabel(name: FieldName, value: string): string {
  const isWord = /^[a-z]{2,}$/.test(value);
  return VALUE_LABELS[name]?.[value] ?? (isWord ? value[0].toUpperCase() + value.slice(1) : value);
}

/** What an empty field means. */
export function getEmptyLabel(name: FieldName): string {
  const { type, default: defaultValue } = getDescriptor(name);
  if (defaultValue === undefined)
    return EMPTY_LABELS[name] ?? (type.startsWith("column") ? "None" : "Automatic");
  return type === "probability"
    ? formatLevel(Number(defaultValue))
    : getValueLabel(name, String(defaultValue));
}

/** The values of the descriptor other than its default. Empty for a field that is typed. */
export function listValueChoices(name: FieldName): Choice[] {
  const { choices = Object.keys(VALUE_LABELS[name] ?? {}), default: defaultValue } = getDescriptor(name);
  return choices
    .filter((value) => value !== defaultValue)
    .map((value) => ({ value, label: getValueLabel(name, value) }));
}

export function listSuggestions(name: FieldName): Choice[] {
  return Object.entries(SUGGESTIONS[name] ?? {}).map(([value, label]) => ({ value, label }));
}

/** Every column, since an edit or a late value can make any of them numeric. The less likely ones come last. */
export function listColumnChoices(name: FieldName, schema: Schema): Choice[] {
  const keys = getColumnKeys(schema);
  return schema.columns.map((column, index) => {
    const isLikely = name === "by" || column.kind === "number" || (name === "x" && isTimeKind(column.kind));
    return {
      value: keys[index],
      label: keys[index] === column.name ? column.name : `${column.name} (column ${index + 1})`,
      group: isLikely ? undefined : "Other columns",
    };
  });
}
