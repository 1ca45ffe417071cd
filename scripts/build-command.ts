// Bundles the command with its libraries: module resolution would dominate its start-up time.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "rolldown";
import { recordPackages, writeLicenses } from "./licenses.ts";

const OUTPUT_DIRECTORY = "dist/cli";

/** Commander imports it for executable subcommands, which the command lacks, and it loads Node's streams and sockets. */
const omitChildProcess: Plugin = {
  name: "omit-child-process",
  resolveId: (id, importer) =>
    id === "node:child_process" && importer?.includes("commander") ? "\0omitted" : undefined,
  load: (id) => (id === "\0omitted" ? "export default undefined;" : undefined),
};

rmSync(OUTPUT_DIRECTORY, { recursive: true, force: true });
await build({
  input: { main: "src/cli/launch.ts", "preparse-worker": "src/cli/preparse-worker.ts" },
  platform: "node",
  transform: { target: "node26" },
  plugins: [omitChildProcess, recordPackages(), writeLicenses()],
  external: ["@duckdb/node-api"],
  // CommonJS starts faster than an ES module.
  output: { dir: OUTPUT_DIRECTORY, format: "cjs", minify: true, dynamicImportInCjs: false },
});
writeFileSync(`${OUTPUT_DIRECTORY}/package.json`, '{ "type": "commonjs" }\n');
chmodSync(`${OUTPUT_DIRECTORY}/main.js`, 0o755);
