// The cases of test/fixtures/files, through the command's reading route and in its own syntax.
import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { runCommand } from "../../src/cli/main.ts";
import * as terminal from "../../src/cli/terminal.ts";

const DIRECTORY = "test/fixtures/files";
const CASES = JSON.parse(readFileSync(`${DIRECTORY}/index.json`, "utf8"));

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.exitCode = undefined;
});

/** In this process, because starting one for each case would take ten times as long. */
async function runInProcess(args) {
  const output = { stdout: "", stderr: "" };
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", "orthofit", ...args]);
  vi.spyOn(terminal, "writeStdoutChunks").mockImplementation((chunks) => {
    output.stdout += [...chunks].join("");
  });
  vi.spyOn(terminal, "writeStderr").mockImplementation((text) => {
    output.stderr += text;
  });
  await runCommand();
  return { ...output, hasFailed: Boolean(process.exitCode) };
}

test.each(CASES)("$file", async ({ file, args, env = {}, expected, refusal, tolerance }) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { stdout, stderr, hasFailed } = await runInProcess([`${DIRECTORY}/${file}`, ...args, "--json"]);
  if (!expected || (hasFailed && refusal)) {
    expect([hasFailed, stderr]).toEqual([true, expect.stringMatching(refusal)]);
    return;
  }
  expect(hasFailed, stderr).toBe(false);
  const { x, y, fits } = JSON.parse(stdout);
  const { groups, names = [x, y], n, ...coefficients } = expected;
  expect([x, y]).toEqual(names);
  if (groups) expect(Object.fromEntries(fits.map((fit) => [fit.group, fit.n]))).toEqual(groups);
  else expect(fits[0].n).toBe(n);
  for (const [name, value] of Object.entries(coefficients))
    expect(Math.abs(fits[0][name] / value - 1), name).toBeLessThanOrEqual(tolerance);
});
