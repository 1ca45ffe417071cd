// Peers in Python and R are optional. The environment variables PYTHON and RSCRIPT name their interpreters.
import { spawnSync } from "node:child_process";

/**
 * Runs bench/peers/`script` with `input` as JSON on standard input, and returns the JSON that it prints.
 * Prints a message and returns `undefined` if the interpreter or one of its packages is missing.
 */
export function runPeer<Result>(script: string, input: unknown): Result | undefined {
  const program = script.endsWith(".R")
    ? (process.env.RSCRIPT ?? "Rscript")
    : (process.env.PYTHON ?? "python3");
  const json = JSON.stringify(input, (_, value) => (value instanceof Float64Array ? [...value] : value));
  const { status, stdout } = spawnSync(program, [`bench/peers/${script}`], { input: json, encoding: "utf8" });
  if (status === 0) return JSON.parse(stdout);
  console.log(`Not timed: bench/peers/${script} did not run.`);
  return undefined;
}
