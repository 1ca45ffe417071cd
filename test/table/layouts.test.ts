import { describe, expect, test } from "vitest";
import { formatRows, POINTS, readInput } from "./support.ts";

const CSV = formatRows((x, y) => `${x},${y}`);
const TSV = formatRows((x, y) => `${x}\t${y}`);
const PADDED = formatRows((x, y) => x.padStart(10) + y.padStart(12));
const LABELLED = formatRows((x, y, i) => `S${i},${x},${y}`);
const EUROPEAN = formatRows((x, y) => `${x};${y}`.replaceAll(".", ","));
const AB = { x: "a", y: "b" };

describe("finds the data in", () => {
  test.each(
    Object.entries({
      "a reference data set with certified values": [
        `Dataset Name:  Gauge (Gauge.dat)\n\nFile Format:   ASCII\n               Certified Values  (lines 31 to 46)\n               Data              (lines 61 to 68)\n\nData:          1 Response Variable (y)\n               1 Predictor Variable (x)\n               8 Observations\n\nModel:         2 Parameters (B0,B1)\n\n               y = B0 + B1*x + e\n\n                                          Standard Deviation\n     Parameter          Estimate             of Estimate\n\n        B0        -0.262323073774029     0.232818234301152\n        B1         1.00211681802045      0.429796848199937E-03\n\n     Residual\n     Standard Deviation   0.884796396144373\n\n     R-Squared            0.999993745883712\n\nSource of Degrees of    Sums of             Mean  \nVariation  Freedom      Squares            Squares           F Statistic\n              \nRegression    1     4255954.13232369   4255954.13232369   5436385.54079785\nResidual     34     26.6173985294224   0.782864662630069\n\n\nData:       y          x\n${formatRows((x, y) => y.padStart(15) + x.padStart(11))}   \n`,
      ],
      "an agency file with a wrapped header in comments": [
        `# Invented record, 1958 to 1974\n#\n#            decimal     monthly    de-season  #days  st.dev  unc. of\n#             date       average     alized          of days  mon mean\n${formatRows((x, y, i) => `1958${String(i).padStart(5)}${x.padStart(12)}${y.padStart(12)}      314.43     -1   -9.99   -0.99`)}`,
        { x: "date", y: "average" },
      ],
      "a header in a comment with a rule below it": [`# a b\n# ------\n${PADDED}`, AB],
      "a header with another comment character": [`% made by a script\n% a b\n${PADDED}`, AB],
      "a comment header over comma-separated data": [`# a b\n${CSV}`, AB],
      "a logger file with four header rows": [
        `"TOA5","Mast","CR1000","1234","Std.32","CPU:mast.CR1","5678","Hourly"\n"TIMESTAMP","RECORD","a","b"\n"TS","RN","Deg C","Volts"\n"","","Avg","Smp"\n${formatRows((x, y, i) => `"2024-03-01 0${i}:00:00",${i},${x},${y}`)}`,
        AB,
      ],
      "an RDB file": [
        `# Provisional\nagency_cd\tsite_no\ta\tb\n5s\t15s\t14n\t14n\n${formatRows((x, y) => `GS\t0123\t${x}\t${y}`)}`,
        AB,
      ],
      "a buoy file with two commented header rows": [
        `#YY  MM    a     b\n#yr  mo  m/s   hPa\n${formatRows((x, y) => `2024 01 ${x.padStart(4)} ${y.padStart(5)}`)}`,
        AB,
      ],
      "an oscilloscope export": [
        `Model,DS1\nRecord Length,8\nSample Interval,0.5\nVertical Scale,0.2,0.5\n\nTIME,CH1\n${CSV}`,
      ],
      "a spectrum between markers": [
        `Integration Time (sec): 0.1\nNumber of Pixels: 8\n>>>>>Begin Spectral Data<<<<<\n${TSV}>>>>>End Spectral Data<<<<<\n`,
      ],
      "a spectrum between key-value sections": [
        `TITLE\tSample 1\nXUNITS\tNANOMETERS\nFIRSTX\t1.0\nNPOINTS\t8\nXYDATA\n${TSV}\n[Comments]\nOperator\t\nBandwidth\t2 nm\nSpeed\t400\n`,
      ],
      "a plate reader export": [
        `Software Version\t3.11\n\nPlate Number\tPlate 1\nDate\t1/15/2024\nTime\t10:15:00 AM\n\nRead\tAbsorbance\n\tWavelengths:  450\n\nWell\ta\tb\n${formatRows((x, y, i) => `A${i}\t${x}\t${y}`)}\nEnd Time:\t1/15/2024 10:20:00\n`,
      ],
      "a potentiostat file": [
        `EXPLAIN\nTAG\tCV\nVINIT\tPOTEN\t0.1\tF\tInitial E (V)\nSCANRATE\tQUANT\t50\tScan Rate (mV/s)\nCURVE\tTABLE\t8\n\tPt\ta\tb\tOver\n\t#\ts\tV\tbits\n${formatRows((x, y, i) => `\t${i}\t${x}\t${y}\t..a`)}`,
        AB,
      ],
      "a well log": [
        `~Version\nVERS. 2.0 : LAS\n~Well\nSTRT.M 1.0 : START\nSTOP.M 10.0 : STOP\n~A      a           b\n${PADDED}`,
        AB,
      ],
      "a table with a row count above it": [`8\n${PADDED}`],
      "a European export with a title and a footer": [
        `Messung vom 31.01.2024;\nPrüfer: A. B.;\n;\nKraft [N];Weg [mm]\n${EUROPEAN};\nQuelle: Labor 3, Raum 2;\n`,
      ],
      "a spreadsheet with an empty margin": [
        `,,,\n,Calibration,,\n,,,\n,a,b,\n${formatRows((x, y) => `,${x},${y},`)},,,\n,Checked by,AB,\n`,
      ],
      "a table with results beside it": [
        `a,b,,,\n${formatRows((x, y, i) => `${x},${y},,${["slope,2.01", "intercept,0.1"][i - 1] ?? ","}`)}`,
      ],
      "a table with results below it": [`a,b\n${CSV}\nSlope,2.01\nIntercept,0.05\nR2,0.999\n`],
      "a table with results directly below it": [`a,b\n${CSV}Slope,2.01\nIntercept,0.05\n`],
      "a table with a footer directly below it": [`a,b\n${CSV}Downloaded on 31 January 2024\n`],
      "a database client's output": [
        `   a  |   b\n------+------\n${formatRows((x, y) => ` ${x} | ${y}`)}(8 rows)\n`,
        AB,
      ],
      "a boxed table": [
        `+-----+-----+\n| a | b |\n+-----+-----+\n${formatRows((x, y) => `| ${x} | ${y} |`)}+-----+-----+\n`,
        AB,
      ],
      "R's write.csv": [`"","a","b"\n${formatRows((x, y, i) => `"${i}",${x},${y}`)}`],
      "a printed data frame": [
        `      a      b\n${formatRows((x, y, i) => `${i - 1}  ${x.padStart(4)}  ${y.padStart(5)}`)}\n[8 rows x 2 columns]\n`,
      ],
      "pandas with a named index row": [`,a,b\nsample,,\n${LABELLED}`, AB],
      "pandas with default names and no index": [
        `0,1,2\n${formatRows((x, y) => `${x},${y},7.5`)}`,
        { x: "#1", y: "#2" },
      ],
      "wavelengths as names": [`Sample,450,600\n${LABELLED}`, { x: "450", y: "600" }],
      "names that start with digits": [`87Rb/86Sr,2theta\n${CSV}`],
      "names that look like results": [`a,b,error\n${formatRows((x, y) => `${x},${y},0.1`)}`, AB],
      "a name over several lines": [`"Mass\n(kg)","Length\n(m)"\n${CSV}`, { x: "Mass", y: "Length" }],
      "rows with a trailing delimiter": [`a,b\n${formatRows((x, y) => `${x},${y},`)}`],
      "a header with a trailing delimiter": [`a,b,\n${CSV}`],
      "a header that repeats with its units": [`a,b\ns,kg\n${CSV.replace("6.0,", "\na,b\ns,kg\n6.0,")}`],
      "blank lines between all rows": [`a,b\n\n${CSV.replaceAll("\n", "\n\n")}`],
      "quoted labels with spaces in whitespace-delimited text": [
        `"site" "a" "b"\n${formatRows((x, y) => `"New York" ${x} ${y}`)}`,
      ],
      "fixed-width text with an empty cell": [
        `   a  flag      b\n${formatRows((x, y, i) => `${x.padStart(4)}${(i === 3 ? "" : "1").padStart(6)}${y.padStart(7)}`)}`,
        AB,
      ],
      "the named one of two tables": [
        `Standards\nconc,signal\n${CSV.replaceAll("1", "3")}\nSamples\na,b\n${CSV}`,
        AB,
      ],
      "the first of two named tables": [
        `a,b\n${CSV}\nc,d,e\n${formatRows((x, y) => `${y},${x},1`).repeat(2)}`,
        AB,
      ],
      "the second of two adjacent tables": [`c,d\n${CSV.replaceAll("1", "3")}a,b\n${CSV}`, AB],
      "a table after its settings": [`Gain,Offset\n2,0.5\na,b\n${CSV}`],
      "a table selected by its lines": [
        `a,b\n${CSV}\nRun 2\na,b\n${CSV.replaceAll("1", "3")}`,
        {},
        { rows: [1, 9] },
      ],
      "lines in the middle of a table": [`a,b\n0,0\n${CSV}50,1\n`, AB, { rows: [3, 10] }],
      "a table under a given header": [`1,2\n3,4\n450,600\n${CSV}`, { x: "450", y: "600" }, { header: 3 }],
      "a column of sample numbers and names": [
        `id,a,b\n${formatRows((x, y, i) => `${{ 1: "blank", 8: "\nQC" }[i] ?? i},${x},${y}${i === 1 ? "\n" : ""}`)}`,
        AB,
      ],
      "settings beside the units": [
        `a,b,Start,Increment,\nSequence,Volt,-6e-03,1e-05\n${formatRows((x, y) => `${x},${y},`)}`,
        AB,
      ],
      "position against time": [`t,x\n${CSV}`],
      "labels that start with # among others": [
        `id,a,b\n${formatRows((x, y, i) => `${i % 3 ? "ref" : `#${i}`},${x},${y}`)}`,
      ],
      "a row number column named #": [`#,a,b\n${formatRows((x, y, i) => `${i},${x},${y}`)}`, AB],
      "an end-of-file character": [`a,b\n${CSV}\x1a`],
    }),
  )("%s", async (_, [text, job, options]) =>
    expect((await readInput(text, job, options)).points).toEqual(POINTS),
  );
});

test.each([
  [
    "two tables with one header",
    `Run 1\na,b\n${CSV}Run 2\na,b\n${CSV}`,
    /2 tables: lines 2-10 .*lines 12-20/,
  ],
  ["two tables of similar size", `a,b\n${CSV}\nc,d\n${CSV}`, /lines 1-9 \("a", "b"\), lines 11-19/],
  ["a note among the data", `a,b\n${CSV}Power failure\n${CSV}`, /Line 10/],
  ["words in place of a row", `a,b\n${CSV}spilt,lost\n${CSV}`, /Line 10, column "a"/],
  ["words in place of the second row", `id,a,b\nS0,1,1\nS0,clotted,lipemic\n${LABELLED}`, /Line 3/],
  ["a typing error in the last row", `a,b\n${CSV}1O,3.2\n`, /Line 10/],
  ["a typing error after a blank line", `a,b\n${CSV}\n11,2z.1\n`, /Line 11/],
  ["a label in the first row", `a,b\nblank,0.002\n${CSV}`, /Line 2/],
  ["settings of another width above data with no header", `2048 1 0.5\n${PADDED}`, /Line 1 has 3 cells/],
  ["a first row that could be names", `450,600\n${CSV}`, /Line 1 could be a header/],
  ["to pass over a column of quantities", "n,dose,yield\n1,1,2.1 mg\n2,3,6.2 mg", /Choose the column/],
  ["x as the second column, with no y", `force,x\n${CSV}`, /Choose the column/],
])("refuses %s", (_, text, message) => expect(readInput(text)).rejects.toThrow(message));

test("reports a row that is commented out", async () => {
  for (const text of [`id,a,b\n${LABELLED}#S9,1,2\nS10,3,4\n`, `a,b\n${CSV}#1,2\n3,4\n`])
    expect((await readInput(text)).description.skipped).toMatchObject({
      lines: [10],
      reasons: ["commented out"],
    });
});

describe("past the sample", () => {
  const body = Array.from({ length: 3000 }, (_, i) => `${i} ${(i * 37) % 101}.5\n`).join("");

  test("a footer is not data", async () => {
    const { points, description } = await readInput(
      `a b\n${body}\nNOTE: revised in 2019 and 2020\nSource: survey\n`,
    );
    expect(points).toHaveLength(3000);
    expect(description.notes).toEqual(["Passed over what follows the table: lines 3003, 3004."]);
  });

  test("text among the data is refused", () =>
    expect(readInput(`a b\n${body}Run two\n${body}`)).rejects.toThrow(/Line 3002/));

  test("lines select a second table, or part of the first", async () => {
    const text = `a b\n${body}\nc d\n${PADDED}`;
    expect((await readInput(text, { x: "c" }, { rows: [3003, Infinity] })).points).toEqual(POINTS);
    expect((await readInput(text, AB, { rows: [2500, 2502] })).lines).toEqual([2500, 2501, 2502]);
  });
});
