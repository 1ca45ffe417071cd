import { expect, test } from "vitest";
import { readInput } from "./support.ts";

async function readTimes(cells, { name = "when", job = {}, options = {} } = {}) {
  const text = `${name}\ty\n${cells.map((cell, i) => `${cell}\t${i * i}`).join("\n")}`;
  return (await readInput(text, job, options)).points.map(([x]) => x);
}
const toDays = (iso) => Date.parse(`${iso}Z`) / 86_400_000;

test.each([
  ["2024-01-31T12:00:00.250Z", "2024-01-31T12:00:00.250"],
  ["2024-01-31 14:00+02:00", "2024-01-31T12:00"],
  ["2024-01-31 06:30:00 -0530", "2024-01-31T12:00"],
  ["2024-01-30T24:00", "2024-01-31T00:00"],
  ["2024/1/31 6:00", "2024-01-31T06:00"],
  ["31.01.2024, 06:00:00,5", "2024-01-31T06:00:00.500"],
  ["1/31/2024 6:00 PM", "2024-01-31T18:00"],
  ["1/31/24 12:30:00 a.m.", "2024-01-31T00:30"],
  ["20240131", "2024-01-31T00:00"],
  ["202401310630", "2024-01-31T06:30"],
  ["20240131T063015Z", "2024-01-31T06:30:15"],
  ["20240131 06:30", "2024-01-31T06:30"],
  ["202401", "2024-01-01T00:00"],
  ["2024-01", "2024-01-01T00:00"],
  ["2024-Q2", "2024-04-01T00:00"],
  ["03/2024", "2024-03-01T00:00"],
  ["31-Jan-24", "2024-01-31T00:00"],
  ["31JAN2024:06:00:00", "2024-01-31T06:00"],
  ["2024-Jan-31", "2024-01-31T00:00"],
  ["2024 Sept", "2024-09-01T00:00"],
  ["Jul-23", "2023-07-01T00:00"],
  ["July 2023", "2023-07-01T00:00"],
  ["January 31st, 2024", "2024-01-31T00:00"],
  ["Wed, 31 Jan 2024 06:00:00 GMT", "2024-01-31T06:00"],
  ["Wed Jan 31 06:00:00 2024", "2024-01-31T06:00"],
  ["5. März 2024", "2024-03-05T00:00"],
  ["5 août 2024", "2024-08-05T00:00"],
  ["2024年1月31日", "2024-01-31T00:00"],
])("reads the date %s", async (cell, iso) => {
  expect((await readTimes([cell, cell], { name: "date" }))[0]).toBeCloseTo(toDays(iso), 10);
});

test.each([
  "2024-02-30",
  "2024-01-31T24:30",
  "2024-01-31 10:61",
  "2024-01-31T10:00+15:00",
  "2024-01-31T10:00+05:75",
  "2024-01-31 13:00 PM",
])("refuses the date %s", (cell) =>
  expect(readTimes(["2024-01-01", "2024-01-02", cell])).rejects.toThrow(/Line 4.*not a date/),
);

test.each([
  [["15/01/65", "15/02/68", "15/03/72"], "1965-01-15", "1972-03-15"],
  [["15/01/98", "20/01/03"], "1998-01-15", "2003-01-20"],
  [["13/01/24", "20/01/24", "27/01/24"], "2024-01-13", "2024-01-27"],
  [["98-12-30", "99-01-05"], "1998-12-30", "1999-01-05"],
  [["20221230", "20221231", "20230102"], "2022-12-30", "2023-01-02"],
])("infers the format of %j", async (cells, first, last) => {
  const days = await readTimes(cells);
  expect([days[0], days.at(-1)]).toEqual([first, last].map((date) => toDays(`${date}T00:00`)));
});

test("asks whether the year comes first", async () => {
  const cells = ["24-01-05", "24-01-12", "24-02-02"];
  await expect(readTimes(cells)).rejects.toMatchObject({ setting: "dateOrder" });
  expect((await readTimes(cells, { options: { dateOrder: "ymd" } }))[2]).toBe(toDays("2024-02-02T00:00"));
});

test("reads two-digit years again if late rows cross the pivot", async () => {
  const days = await readTimes([...Array(1500).fill("15-Jan-67"), "15-Jan-70"]);
  expect(days[0]).toBe(toDays("1967-01-15T00:00"));
});

test.each([
  ["time", ["10:15:30", "10:15:30.25"], [36_930, 36_930.25]],
  ["time", ["11:30 AM", "12:15 PM"], [41_400, 44_100]],
  ["time", ["23:59:00", "00:01:00", "00:02:00"], [86_340, 86_460, 86_520]],
  ["time", ["18:00", "09:00", "12:00"], [64_800, 32_400, 43_200]],
  ["time", ["0:00:00", "26:00:00"], [0, 93_600]],
  ["time", ["01:30.5", "02:00.0"], [90.5, 120]],
  ["time (mm:ss)", ["0:30", "1:00"], [30, 60]],
  ["time", ["0 days 00:01:30", "1 days 00:00:00"], [90, 86_400]],
])("counts %s %j in seconds", async (name, cells, expected) =>
  expect(await readTimes(cells, { name })).toEqual(expected),
);

test("refuses unordered times that may cross midnight", () =>
  expect(readTimes(["23:30", "00:15", "00:10"])).rejects.toThrow(/Line 3.*next day/));

test("adds a column of times to dates that repeat", async () => {
  const { points } = await readInput(
    "date,time,level\n1970-01-02,06:00,1\n1970-01-02,18:00,2\n1970-01-03,06:00,4",
  );
  expect(points.map(([x]) => x)).toEqual([1.25, 1.75, 2.25]);
});

test("counts times in the unit of `per`", async () => {
  expect(await readTimes(["1970-01-08", "1970-01-22"], { job: { per: "week" } })).toEqual([1, 3]);
  expect(await readTimes(["0:01:30", "0:03:00"], { job: { per: "minute" } })).toEqual([1.5, 3]);
  await expect(readTimes(["1", "2"], { job: { per: "day" } })).rejects.toMatchObject({ setting: "per" });
});

test("an excluded clock time after midnight is on the next day", async () => {
  const text = "t,y\n23:57,1\n23:58,2\n00:00,9\n00:01,4\n00:02,9\n00:03,6\n";
  const { description, points } = await readInput(text, { exclude: [4, 6] });
  expect(points.map(([x]) => x)).toEqual([86_220, 86_280, 86_460, 86_580]);
  expect(description.excluded.map(({ x }) => x)).toEqual([86_400, 86_520]);
});

test("a date that repeats from row to row is not confused with one that starts like it", async () => {
  const expected = {
    "13/02/20 23:59": "2020-02-13T23:59Z",
    "13/02/20 23:59:30.5": "2020-02-13T23:59:30.5Z",
    "13/02/2024 00:01": "2024-02-13T00:01Z",
    "13/02/2024 1:05 PM": "2024-02-13T13:05Z",
    "2024-02-13 14:06": "2024-02-13T14:06Z",
    "2024-02-13T14:07Z": "2024-02-13T14:07Z",
  };
  const rows = Object.keys(expected).map((cell, i) => `${cell},${i}\n`);
  const { points } = await readInput(`t,y\n${rows.join("")}`);
  expect(points.map(([days]) => Math.round(days * 864e5))).toEqual(Object.values(expected).map(Date.parse));
});
