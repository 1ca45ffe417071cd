// Builds the library in three forms: modules for bundlers, a bundle for Node, and minified files for a CDN.
import { rmSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "rolldown";
import { recordPackages, writeLicenses } from "./licenses.ts";

const ENTRIES = { index: "src/index.ts", "sql/index": "src/sql/index.ts" };

/** Only the command and the workbench show an option's `label` and `help`, and a bundler cannot drop a property. */
const stripOptionText: Plugin = {
  name: "strip-option-text",
  transform: {
    filter: { id: /src[\\/]core[\\/]options[\\/]/ },
    handler: (source) => source.replaceAll(/^ +(label|help): ".*",$/gm, ""),
  },
};

function buildLibrary(options: BuildOptions, ...plugins: Plugin[]): Promise<unknown> {
  return build({ ...options, transform: { target: "node26" }, plugins: [stripOptionText, ...plugins] });
}

for (const name of ["library", "node", "browser"]) rmSync(`dist/${name}`, { recursive: true, force: true });

// One output module for each source module, so that a bundler can omit what an app does not import.
await buildLibrary({
  input: ENTRIES,
  external: /^[^./]/,
  output: { dir: "dist/library", preserveModules: true, preserveModulesRoot: "src" },
});

// Resolving and parsing a hundred modules would take most of the import time.
await buildLibrary(
  { input: ENTRIES, output: { dir: "dist/node", chunkFileNames: "shared-[hash].js", comments: false } },
  recordPackages(),
  writeLicenses(),
);

for (const output of [
  { format: "esm", entryFileNames: "orthofit.min.mjs" },
  { format: "iife", entryFileNames: "orthofit.min.js", name: "orthofit" },
] as const) {
  await buildLibrary(
    { input: ENTRIES.index, output: { ...output, dir: "dist/browser", minify: true } },
    writeLicenses(),
  );
}
