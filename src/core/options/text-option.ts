// An option as the command and the workbench take it: as text.
import type { OptionDescriptor, OptionType } from "./descriptor.ts";

export interface TextOptionDescriptor extends Omit<OptionDescriptor, "type"> {
  /** The library has no option of type `"text"` or `"flag"`. */
  readonly type: OptionType | "text" | "flag";
  /** The argument's name in the command's help, if the type's own does not fit. */
  readonly argument?: string;
  /** Replaces the type's parser. Its error messages start with "expected". */
  readonly parse?: (text: string) => unknown;
  /** The inverse of `parse`, where `String` is not. */
  readonly format?: (value: never) => string | string[];
  /** The value is an array, and repeating the flag extends it. */
  readonly isRepeatable?: boolean;
}

export type TextOptionTable = Readonly<Record<string, TextOptionDescriptor>>;

/** That percentage of each value. */
export interface Percentage {
  readonly percent: number;
}

/** A number, or the text of an ISO date or a time. */
export type XValue = number | string;

/** A column is given by its name or position, as "mass", "3" or "#3". */
interface ParsedValues {
  number: number;
  integer: number;
  probability: number;
  point: readonly [x: XValue, y: number];
  column: string;
  "column-or-number": string | number | Percentage;
  "x-values": readonly XValue[];
  "y-readings": readonly (readonly number[])[];
  text: string;
  flag: boolean;
}

export type ParsedValue<Descriptor extends TextOptionDescriptor> = Descriptor extends {
  parse: (text: string) => infer Value;
}
  ? Readonly<Value>
  : Descriptor extends { type: "choice"; choices: readonly (infer Choice)[] }
    ? Choice
    : ParsedValues[Exclude<Descriptor["type"], "choice">];

export type ParsedOptions<Table extends TextOptionTable> = {
  readonly [Name in keyof Table]?: ParsedValue<Table[Name]>;
};
