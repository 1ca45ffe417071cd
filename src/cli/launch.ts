#!/usr/bin/env node
// The compile cache applies only to modules that load after it is enabled, so the command is a separate chunk.
import { enableCompileCache } from "node:module";
import { setFlagsFromString } from "node:v8";

// The cache holds only the functions that are compiled on load. Compiling them all saves a fifth of a small run.
if (enableCompileCache().directory) setFlagsFromString("--no-lazy");
void import("./main.ts").then(({ runCommand }) => {
  setFlagsFromString("--lazy");
  return runCommand();
});
