import { expect, test, vi } from "vitest";
import { expectClose } from "../support/reference.ts";

test.each([
  ["homography", [2.1, 0.4, 120, -0.3, 1.8, 200, 0.0008, 0.0012, 1]],
  ["camera-calibration", [0.36, -1.62, 1.44, 540, 0.12, 0.96, 1.68, 180, -2 / 1500, -1 / 1500, 2 / 1500, 1]],
])("examples/%s.ts recovers its matrix by both methods", async (name, matrix) => {
  const lines = [];
  const log = vi.spyOn(console, "log").mockImplementation((line) => lines.push(line));
  await import(`../../examples/${name}.ts`);
  log.mockRestore();
  expect(lines).toHaveLength(10);
  for (const [, ...rest] of [lines.slice(0, 5), lines.slice(5)]) {
    expectClose(rest.slice(0, 3).join("").trim().split(/ +/).map(Number), matrix, 1e-3);
    expect(Number(rest[3].match(/[\d.]+/))).toBeLessThan(0.005);
  }
});
