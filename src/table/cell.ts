// One cell of any source.
import { formatTime, getDefaultUnit, type TimeKind } from "./time.ts";

/** `value` is in the default unit of `kind`. */
export interface TimeCell {
  readonly kind: TimeKind;
  readonly value: number;
}

/** A workbook formula that was saved without its result. */
export interface FormulaCell {
  readonly kind: "formula";
  readonly formula: string;
}

/** A text source yields only strings, which are not yet trimmed. A null is "". */
export type Cell = string | number | TimeCell | FormulaCell;

const SPREADSHEET_ERROR = /^(?:#(?:N\/A|NV|[A-Z]+(?:\/0)?[!?])|Err:\d+)$/;
const MISSING_VALUE = /^(?:|n\/?a|n\.a\.|<na>|-?nan|nat|null|none|\\N|[–—.?]|-+|\*+)$/i;
/** Includes the fence around a table that was copied from Markdown. */
const COMMENT = /^\s*(?:#|```)/;

/** The trimmed text of a cell, with all its digits. */
export function formatCell(cell: Cell | undefined = ""): string {
  if (typeof cell === "string") return cell.trim();
  if (typeof cell === "number") return String(cell);
  if (cell.kind === "formula") return `=${cell.formula}`;
  return formatTime(cell.value, { kind: cell.kind, unit: getDefaultUnit(cell.kind) });
}

export function isMissing(text: string): boolean {
  return text === "" || MISSING_VALUE.test(text) || SPREADSHEET_ERROR.test(text);
}

export function isBlank(cell: Cell): boolean {
  return typeof cell === "string" && cell.trim() === "";
}

export function startsComment(firstCell: Cell | undefined): boolean {
  if (typeof firstCell !== "string") return false;
  // A leading digit, sign or point rules out a comment without the regular expression.
  const code = firstCell.charCodeAt(0);
  return (code < 45 || code > 57) && COMMENT.test(firstCell) && !SPREADSHEET_ERROR.test(firstCell.trim());
}
