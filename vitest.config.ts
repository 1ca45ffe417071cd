import { defineConfig } from "vitest/config";

/** Tests that use the built package from outside: as a process, in a browser, or installed. */
const PRODUCT = ["test/cli/**/*.test.ts", "test/**/*.browser.test.ts", "test/package/**/*.test.ts"];
const FIREFOX = ["test/**/*.firefox.test.ts"];
const PUBLIC = ["test/public/**/*.test.ts"];
const ENGINES = ["test/engines/**/*.test.ts"];

const project = (name, test) => ({ extends: true, test: { name, ...test } });

export default defineConfig({
  resolve: { alias: { orthofit: `${import.meta.dirname}/src/index.ts` } },
  test: {
    // Only a hang should run into these: speed is measured by the benchmarks.
    testTimeout: 300_000,
    hookTimeout: 900_000,
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    projects: [
      project("unit", {
        include: ["test/**/*.test.ts"],
        exclude: [...PRODUCT, ...FIREFOX, ...PUBLIC, ...ENGINES],
      }),
      project("product", { include: PRODUCT, globalSetup: "test/support/browser.ts" }),
      project("firefox", { include: FIREFOX }),
      project("public", { include: PUBLIC }),
      project("engines", { include: ENGINES, globalSetup: "test/support/servers.ts" }),
    ],
  },
});
