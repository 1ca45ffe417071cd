// The tables of docs/accuracy.md. They are seeded, and do not depend on the machine.
import { MODELS, measureCoverage, measureGroupTests, SCENARIOS } from "./support/coverage.ts";
import { printTable } from "./support/table.ts";

const RUN_COUNT = 2000;
const OUTLIER_RUN_COUNT = 500;
const GROUP_RUN_COUNT = 1000;
const OWN_MODEL = SCENARIOS["own model"];
const HARDEST = SCENARIOS["skewed x, constant CV"];

const formatPercents = (percents) =>
  Object.fromEntries(Object.entries(percents).map(([name, percent]) => [name, Number(percent).toFixed(1)]));

const cache = new Map();

function getCoverage(method, scenario, n) {
  const key = `${method}/${scenario}/${n}`;
  const model = MODELS[method];
  const runCount = model.isSlow ? OUTLIER_RUN_COUNT : RUN_COUNT;
  if (!cache.has(key))
    cache.set(key, formatPercents(measureCoverage(model, SCENARIOS[scenario], n, runCount)));
  return cache.get(key);
}

function printMethodTable(title, createRow) {
  printTable(
    title,
    Object.keys(MODELS).map((method) => ({ method, ...createRow(method) })),
  );
}

printMethodTable("Coverage of 95% intervals under each method's own model", (method) => ({
  "slope, n = 10": getCoverage(method, "own model", 10).slope,
  "n = 40": getCoverage(method, "own model", 40).slope,
  "n = 200": getCoverage(method, "own model", 200).slope,
  "intercept, n = 40": getCoverage(method, "own model", 40).intercept,
  "band, n = 40": getCoverage(method, "own model", 40).band,
}));

printMethodTable("Coverage of the slope outside the model, at n = 40 unless stated", (method) => ({
  "skewed x": getCoverage(method, "skewed x", 40).slope,
  // Proportional errors with heavy tails give negative values, which that method refuses.
  "t₃ noise": MODELS[method].ignoresScale ? undefined : getCoverage(method, "t₃ noise", 40).slope,
  "constant CV": getCoverage(method, "constant CV", 40).slope,
  "skewed x and constant CV, n = 10": getCoverage(method, "skewed x, constant CV", 10).slope,
  "n = 40": getCoverage(method, "skewed x, constant CV", 40).slope,
  "n = 200": getCoverage(method, "skewed x, constant CV", 200).slope,
  "band, n = 40": getCoverage(method, "skewed x, constant CV", 40).band,
}));

printTable(
  "The vertical fit's rules of intervals",
  [10, 40, 200, 1000].map((n) => {
    const measure = (scenario, intervals) =>
      measureCoverage(MODELS.vertical, scenario, n, RUN_COUNT, { intervals });
    const auto = measure(HARDEST, "auto");
    return {
      n,
      ...formatPercents({
        classical: measure(HARDEST, "classical").slope,
        sandwich: measure(HARDEST, "sandwich").slope,
        auto: auto.slope,
        "auto, new y": auto.prediction,
        "auto, x from y": auto.inverse,
        "kept, uniform x": measure(OWN_MODEL, "auto").classical,
        "kept, skewed x": measure(SCENARIOS["skewed x"], "auto").classical,
      }),
    };
  }),
);

printMethodTable("Percent of true hypotheses that a 5% test rejects", (method) => {
  const model = MODELS[method];
  const [own, hardest] = [OWN_MODEL, HARDEST].map((scenario) =>
    model.isSlow ? {} : formatPercents(measureGroupTests(model, scenario, 30, GROUP_RUN_COUNT)),
  );
  return {
    "slope, n = 10": getCoverage(method, "own model", 10).slopeTest,
    "n = 40": getCoverage(method, "own model", 40).slopeTest,
    "n = 40, skewed x and constant CV": getCoverage(method, "skewed x, constant CV", 40).slopeTest,
    "equal slopes": own.slopeTest,
    "equal intercepts": own.interceptTest,
    "equal slopes, skewed x and constant CV": hardest.slopeTest,
    "equal intercepts, the same": hardest.interceptTest,
  };
});

printTable(
  "Percent of straight lines that the cusum test rejects at 5%",
  ["own model", "skewed x, constant CV"].map((scenario) => {
    const sizes = [10, 40, 200].map((n) => [
      `n = ${n}`,
      getCoverage("Passing–Bablok, classic", scenario, n).linearityTest,
    ]);
    return { scenario, ...Object.fromEntries(sizes) };
  }),
);
