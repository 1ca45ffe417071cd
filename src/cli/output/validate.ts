// Checks the output paths before any work is done.
import { extname } from "node:path";
import { UsageError } from "../../job/usage-error.ts";
import { FIGURE_OPTIONS, type FigureOptions } from "../../plot/options.ts";
import { getStats } from "../files.ts";
import type { OutputOptions } from "../options.ts";
import { wrapError } from "../system-error.ts";
import { type Destination, isSameFile, resolveDestination } from "./destination.ts";

/** The extension of the format that each option writes. */
const OUTPUT_FORMATS = { residuals: "csv", plot: "svg", report: "html" } as const;

type OutputName = keyof typeof OUTPUT_FORMATS;

/** A program that opens a file with one of these extensions expects that format. */
const KNOWN_EXTENSION =
  /^(?:csv|tsv|xls[xmb]?|ods|numbers|parquet|pq|json|xml|html|svg|png|jpe?g|gif|webp|tiff?|bmp|e[mp][fs]|ps|pdf|docx?|md|gz|zip|zst)$/;

/** Refuses an output that cannot be written, has another format's extension, or would replace an input or output. */
export function validateOutputs(options: OutputOptions, inputs: readonly string[]): void {
  for (const name of Object.keys(FIGURE_OPTIONS) as (keyof FigureOptions)[]) {
    if (options[name] === undefined || options.plot !== undefined || options.report !== undefined) continue;
    throw new UsageError("This option would be ignored without --plot or --report.", name);
  }
  const destinations: Destination[] = [];
  for (const name of Object.keys(OUTPUT_FORMATS) as OutputName[]) {
    const path = options[name];
    if (path === undefined) continue;
    validateFileName(name, path);
    const destination = wrapError(`Cannot write ${path}`, () => resolveDestination(path));
    const { stats } = destination;
    if (stats?.isDirectory() || path.endsWith("/")) throw new UsageError(`${path} is a directory.`, name);
    if (
      stats &&
      inputs.some((input) =>
        isSameFile(
          stats,
          wrapError(`Cannot read ${input}`, () => getStats(input)),
        ),
      )
    ) {
      throw new UsageError(`${path} is the input, which would be lost. Choose another name.`, name);
    }
    if (destinations.some((other) => isConflict(other, destination))) {
      throw new UsageError(`Both outputs go to ${path}. Choose another name.`, name);
    }
    destinations.push(destination);
  }
}

function validateFileName(name: OutputName, path: string): void {
  if (path === "-" || path === "") throw new UsageError("Give the name of a file, or /dev/stdout.", name);
  const expected = OUTPUT_FORMATS[name];
  const extension = extname(path).slice(1).toLowerCase();
  if (extension !== expected && KNOWN_EXTENSION.test(extension)) {
    throw new UsageError(
      `This output is ${expected.toUpperCase()}, not .${extension}: end the name in .${expected}.`,
      name,
    );
  }
}

function isConflict(first: Destination, second: Destination): boolean {
  if (first.kind !== "file" || second.kind !== "file") return false;
  return first.stats && second.stats ? isSameFile(first.stats, second.stats) : first.path === second.path;
}
