// Compiles each AssemblyScript kernel, NAME.as.ts, to NAME.wasm.ts: its bytes as a hex string,
// which gzips smaller than base64 or an array.
import { globSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const FLAGS = ["-O3", "--converge", "--noAssert", "--runtime", "stub", "--enable", "simd", "--use", "abort="];

for (const sourcePath of globSync("src/**/*.as.ts")) {
  const { error, stderr } = await asc.main([sourcePath, "--outFile", "kernel.wasm", ...FLAGS], {
    writeFile: (_, bytes) => {
      const hex = Buffer.from(bytes).toString("hex");
      writeFileSync(sourcePath.replace(/as\.ts$/, "wasm.ts"), `export default "${hex}";\n`);
    },
  });
  if (error) throw new Error(`${sourcePath}: ${stderr.toString()}`);
}
