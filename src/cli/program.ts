// The commands and their help.
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { METHODS } from "../inference/methods.ts";
import { runFitCommand } from "./fit.ts";
import { addTableFlags, createFlag, type FlagValues, groupFlagValues } from "./flags.ts";
import { PORT_OPTION } from "./options.ts";
import { writeStdout } from "./terminal.ts";

const EXAMPLES = `
Examples:
  orthofit data.csv
  orthofit assays.xlsx -x reference -y candidate --method deming --at 1,5
  orthofit rocks.csv -x Rb -y Sr --method york --sx dRb --sy dSr --plot fit.svg
  orthofit standards.csv --weights 1/x --at-y unknowns.csv --report calibration.html
  orthofit levels.csv -x date -y height --per year --outliers exclude
  orthofit lines scan.csv --residuals walls.csv
  gunzip -c log.csv.gz | orthofit - --by sensor --json`;

export function createProgram(): Command {
  const program = new Command("orthofit")
    .description("Fits a straight line to a table of measured points.")
    .usage("FILE... [options]")
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: writeStdout })
    .addHelpText("after", () => `\nMethods:\n${formatMethodList()}\n${EXAMPLES}`);
  addTableFlags(program, "fit").action((files: string[], values: FlagValues) => {
    if (files.length === 0 && Object.keys(values).length === 0) program.help({ error: true });
    return runFitCommand(files, groupFlagValues("fit", values));
  });
  const lines = program.command("lines").description("find several straight segments among the points");
  addTableFlags(lines, "lines").action((files: string[], values: FlagValues) =>
    runFitCommand(files, groupFlagValues("lines", values)),
  );
  const plane = program.command("plane").description("fit a plane to three columns");
  addTableFlags(plane, "plane").action(async (files: string[], values: FlagValues) => {
    const { runPlaneCommand } = await import("./plane.ts");
    await runPlaneCommand(files, groupFlagValues("plane", values));
  });
  program
    .command("serve")
    .description("serve the lesson and the workbench on this computer")
    .addOption(createFlag("port", PORT_OPTION))
    .action(async ({ port }: { port?: number }) => {
      const { startServer } = await import("./serve.ts");
      await startServer(port === undefined ? [PORT_OPTION.default, 0] : [port]);
    });
  return program;
}

function formatMethodList(): string {
  const width = Math.max(...Object.keys(METHODS).map((name) => name.length));
  return Object.entries(METHODS)
    .map(([name, { criterion }]) => `  ${name.padEnd(width)}  ${criterion}`)
    .join("\n");
}
