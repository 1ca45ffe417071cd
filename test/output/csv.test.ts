import { expect, test } from "vitest";
import { formatCsv } from "../../src/output/csv.ts";

const formatCell = (cell) => formatCsv([[cell]], /;/);

test.each(["=1+1", "+ve", "-ve", "@A1", "-E5", "-5 mg", "-1+2", "+", "\t=1"])("%j is escaped", (cell) => {
  expect(formatCell(cell)).toBe(`"'${cell}"`);
});

test.each(["-1.5", "+.5", "-1e-3", "-1D3", "-1 234", "-1:30:00", "-5%", "-", "---", "-nan"])(
  "%j stays a value that the reader accepts",
  (cell) => {
    expect(formatCell(cell)).toBe(cell);
  },
);
