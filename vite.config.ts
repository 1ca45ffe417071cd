import { defineConfig, type InlineConfig } from "vite";
import { writeOfflineLesson } from "./scripts/lesson-offline.ts";
import { removeFallbackFonts, typesetLesson } from "./scripts/lesson-text.ts";
import { recordPackages, writeLicenses } from "./scripts/licenses.ts";

function getSharedConfig(): InlineConfig {
  return {
    root: "src/web",
    // Relative URLs let the built page work under any sub-path.
    base: "./",
    // The lesson shares examples/projective.ts, which imports the package by name.
    resolve: { alias: { orthofit: `${import.meta.dirname}/src/index.ts` } },
    plugins: [typesetLesson(), removeFallbackFonts()],
  };
}

export default defineConfig({
  ...getSharedConfig(),
  plugins: [
    getSharedConfig().plugins,
    recordPackages(),
    writeLicenses(),
    writeOfflineLesson(getSharedConfig),
  ],
  worker: { format: "es", plugins: () => [recordPackages()] },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The content security policy of `orthofit serve` refuses fonts inlined as data: addresses.
    assetsInlineLimit: 0,
    // The workbench's grid is one large chunk, loaded on demand.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: ["src/web/index.html", "src/web/workbench/index.html"] },
  },
});
