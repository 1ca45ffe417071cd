import { describe, test } from "vitest";
import { fitTotal, fitVertical, Moments } from "../../src/index.ts";
import { expectReference, FIXTURES, readReferences } from "../support/reference.ts";

const FITS = { vertical: fitVertical, total: fitTotal };

const arrangements = {
  once: [1, (column) => column],
  "each point 3,000 times": [3000, (column) => column.flatMap((value) => Array(3000).fill(value))],
  "the set 2,501 times": [2501, (column) => Array(2501).fill(column).flat()],
  reversed: [1, (column) => column.toReversed()],
};

const inputForms = {
  columns: (fit, x, y, weights) => fit({ x, y }, { weights }),
  "moments, point by point": (fit, x, y, weights) => {
    const moments = new Moments();
    for (let i = 0; i < x.length; i++) moments.add(x[i], y[i], weights?.[i]);
    return fit(Moments.from(JSON.stringify(moments)));
  },
};

describe.each(readReferences(`${FIXTURES}/numeric`))("$name", (file) => {
  describe.each(Object.entries(arrangements))("%s", (_, [copies, arrange]) => {
    test.each(Object.entries(inputForms))("as %s", (_, fitInput) => {
      const [x, y] = [arrange(file.x), arrange(file.y)];
      for (const entry of file.expect) {
        const weights = entry.options.weighted ? arrange(file.weights) : undefined;
        const run = () => {
          const fit = fitInput(FITS[entry.method], x, y, weights);
          return { ...fit, error: fit.error / copies };
        };
        const copiesOfOnePoint = file.x.length === 1 && copies > 1;
        expectReference(run, copiesOfOnePoint ? { fails: "no-direction" } : entry);
      }
    });
  });
});
