// What differs between the engines.
import { createInvalidValueError } from "../core/error.ts";

/**
 * A supported database engine.
 *
 * @example
 * const dialect: DialectName = "postgresql";
 */
export type DialectName = "duckdb" | "postgresql" | "spark";

export interface Dialect {
  readonly double: string;
  readonly text: string;
  readonly raisesUnderflow: boolean;
  /** Ends a subquery whose expressions would otherwise be evaluated again at each use. */
  readonly optimizationFence: string;
  /** The name of an expression's type, as text. */
  getTypeName(expression: string): string;
  /** A dotted name, each part of it quoted. */
  quoteName(parts: readonly string[]): string;
  /** Equality that holds between nulls too, in a form that the engine can join by hashing. */
  formatNullSafeEquals(left: string, right: string): string;
}

function quoteParts(parts: readonly string[], quote: string): string {
  return parts.map((part) => quote + part.replaceAll(quote, quote + quote) + quote).join(".");
}

export const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  duckdb: {
    double: "DOUBLE",
    text: "VARCHAR",
    raisesUnderflow: false,
    optimizationFence: "",
    getTypeName: (expression) => `typeof(${expression})`,
    quoteName: (parts) => quoteParts(parts, '"'),
    formatNullSafeEquals: (left, right) => `${left} IS NOT DISTINCT FROM ${right}`,
  },
  postgresql: {
    double: "DOUBLE PRECISION",
    text: "TEXT",
    raisesUnderflow: true,
    optimizationFence: "OFFSET 0",
    getTypeName: (expression) => `CAST(pg_typeof(${expression}) AS TEXT)`,
    quoteName: (parts) => quoteParts(parts, '"'),
    // IS NOT DISTINCT FROM would compare every row with every group.
    formatNullSafeEquals: (left, right) => `ARRAY[${left}] = ARRAY[${right}]`,
  },
  spark: {
    double: "DOUBLE",
    text: "STRING",
    raisesUnderflow: false,
    optimizationFence: "",
    getTypeName: (expression) => `typeof(${expression})`,
    quoteName: (parts) => {
      const name = quoteParts(parts, "`");
      // Spark substitutes ${variables} even between quotes; in a string literal the $ can be written as an escape.
      if (!/\$\{/.test(name)) return name;
      return `IDENTIFIER('${name.replace(/[\\'$]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)}')`;
    },
    formatNullSafeEquals: (left, right) => `${left} <=> ${right}`,
  },
};

export function validateName(option: string, name: unknown): string {
  if (typeof name !== "string" || name === "" || name.includes("\0"))
    throw createInvalidValueError(option, name, "a name");
  return name;
}
