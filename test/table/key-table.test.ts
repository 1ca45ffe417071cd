import { expect, test } from "vitest";
import { KeyTable } from "../../src/table/rows/key-table.ts";

test("numbers keys in order, across resizes", () => {
  const keys = ["", ...Array.from({ length: 5000 }, (_, i) => `${i % 7}\0é${i}`)];
  const table = new KeyTable();
  expect(keys.map((key) => table.addKey(key))).toEqual([...keys.keys()]);
  expect(keys.map((key) => table.findIndex(key))).toEqual([...keys.keys()]);
  expect(table.findIndex("absent")).toBe(-1);
});
