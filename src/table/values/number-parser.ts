// Parses numbers in regional formats, and records the evidence for a column's decimal separator.

import { quoteText } from "../../format/text.ts";
import type { Cell } from "../cell.ts";
import { type CellLocation, createCellError } from "../error.ts";

export type DecimalSeparator = "." | ",";
type CellsBySeparator = Record<DecimalSeparator, CellLocation | undefined>;

/** The formats that a column has shown, so that another such cell adds no evidence. Integers never do. */
export interface KnownFormats {
  readonly separator: DecimalSeparator;
  /** Whether a cell has required this separator, like 1.5. */
  readonly hasClear: boolean;
  /** Whether a cell like 1.234 has occurred, and is read as a fraction. */
  readonly hasAmbiguous: boolean;
}

const SEPARATORS = [".", ","] as const;
/** Integers of this many digits are exact in float64, so one division rounds the value correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const SCIENTIFIC = /^[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)[ed][-+]?\d+$/i;
const FULL_WIDTH = /[＋-９]/g;
/** Groups of two are Indian: 12,34,567. */
const GROUPED = /^([-+]?[1-9]\d{0,2}([.,'’\s])(?:\d{2,3}\2)*\d{3})(?:([.,])(\d*))?$/;

const getOtherSeparator = (decimal: DecimalSeparator): DecimalSeparator => (decimal === "." ? "," : ".");
const createEvidence = (): CellsBySeparator => ({ ".": undefined, ",": undefined });

/** Parses the cells of one column, and records the first cell in each format. */
export class NumberParser {
  /** Cells that require this decimal separator, like 1,5. */
  private readonly required = createEvidence();
  /** Cells that show it beside a thousands separator, like 1.234,5. */
  private readonly proven = createEvidence();
  /** Cells in which this character could be either separator, like 1,234. */
  readonly ambiguous = createEvidence();
  /** The character that is read as a thousands separator in such cells. */
  readonly thousandsSeparator: DecimalSeparator | undefined;

  constructor(decimal?: DecimalSeparator) {
    this.thousandsSeparator = decimal && getOtherSeparator(decimal);
  }

  /** The value of a cell, or NaN. Plain digits are read here, at twice the speed of `Number`. */
  parse(cell: Cell, line: number): number {
    if (typeof cell !== "string") return typeof cell === "number" && Number.isFinite(cell) ? cell : NaN;
    const { length } = cell;
    if (length === 0) return NaN;
    const first = cell.charCodeAt(0);
    if (first >= 65 && first <= 122) return NaN; // A to z
    const start = first === 45 || first === 43 ? 1 : 0; // - or +
    let digits = 0;
    let separatorIndex = -1;
    let isPoint = false;
    for (let i = start; i < length; i++) {
      const code = cell.charCodeAt(i);
      if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
      else if (separatorIndex < 0 && (code === 46 || code === 44)) {
        separatorIndex = i;
        isPoint = code === 46;
      } else return this.parseFormatted(cell, line);
    }
    const count = length - start - (separatorIndex < 0 ? 0 : 1);
    if (count === 0) return NaN;
    let decimalCount = 0;
    if (separatorIndex >= 0) {
      decimalCount = length - separatorIndex - 1;
      if (decimalCount === 3 && count > 3 && count < 7 && cell.charCodeAt(start) !== 48) {
        const character = isPoint ? "." : ",";
        this.ambiguous[character] ??= { line, cell };
        if (character === this.thousandsSeparator) decimalCount = 0;
      } else if (isPoint) this.required["."] ??= { line, cell };
      else this.required[","] ??= { line, cell };
    }
    if (count > EXACT_DIGITS) return parseFinite(isPoint ? cell : cell.replace(",", "."));
    return (first === 45 ? -digits : digits) / POWERS_OF_TEN[decimalCount];
  }

  private parseFormatted(cell: string, line: number): number {
    if (cell !== cell.trim()) return this.parse(cell.trim(), line);
    if (SCIENTIFIC.test(cell)) {
      if (cell.includes(".")) this.required["."] ??= { line, cell };
      else if (cell.includes(",")) this.required[","] ??= { line, cell };
      const value = parseFinite(cell);
      return Number.isNaN(value) ? parseFinite(cell.replace(",", ".").replace(/d/i, "e")) : value;
    }
    const plain = cell.replace(/[−–]/g, "-").replace(FULL_WIDTH, (character) => character.normalize("NFKC"));
    if (plain !== cell) return this.parse(plain, line);
    const [, integerPart, separator, fractionSeparator, fraction = ""] = GROUPED.exec(cell) ?? [];
    if (integerPart === undefined || separator === fractionSeparator) return NaN;
    const decimal =
      separator === "." || separator === ","
        ? getOtherSeparator(separator)
        : (fractionSeparator as DecimalSeparator | undefined);
    if (decimal) this.required[decimal] ??= { line, cell };
    if (decimal && separator === getOtherSeparator(decimal)) this.proven[decimal] ??= { line, cell };
    return parseFinite(`${integerPart.replaceAll(separator, "")}.${fraction}`);
  }

  /** The decimal separator that the cells so far require, if they require exactly one. */
  get decimal(): DecimalSeparator | undefined {
    const candidates = SEPARATORS.filter((decimal) => this.required[decimal]);
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  get knownFormats(): KnownFormats {
    const separator = this.decimal ?? (this.ambiguous[","] ? "," : ".");
    return {
      separator,
      hasClear: this.required[separator] !== undefined,
      hasAmbiguous: this.ambiguous[separator] !== undefined && separator !== this.thousandsSeparator,
    };
  }

  /** The number of formats that have occurred. */
  get formatCount(): number {
    let count = 0;
    for (const cells of [this.required, this.proven, this.ambiguous])
      count += Number(cells["."] !== undefined) + Number(cells[","] !== undefined);
    return count;
  }

  /** Throws if the column uses both decimal separators, or one other than `given`. */
  validateSeparator(column: string, given?: DecimalSeparator): void {
    if (given) {
      const conflicting = this.required[getOtherSeparator(given)];
      if (conflicting)
        throw createCellError(
          column,
          conflicting,
          `does not have the decimal separator "${given}".`,
          "decimal",
        );
      return;
    }
    // 2,500 among 2.4 and 2.6 is more likely a typing error than thousands, unless some cell has both separators.
    const uses = SEPARATORS.flatMap(
      (decimal) =>
        this.required[decimal] ??
        (this.proven[getOtherSeparator(decimal)] ? [] : (this.ambiguous[decimal] ?? [])),
    );
    if (uses.length < 2) return;
    const [early, late] = uses.sort((p, q) => p.line - q.line);
    const conflict = `has a different decimal separator from ${quoteText(early.cell)} on line ${early.line}.`;
    if (this.required["."] && this.required[","])
      throw createCellError(column, late, `${conflict} Use one decimal separator.`);
    throw createCellError(
      column,
      late,
      `${conflict} Correct one of them, or give the decimal separator.`,
      "decimal",
    );
  }
}

function parseFinite(text: string): number {
  const value = Number(text);
  return Number.isFinite(value) ? value : NaN;
}
