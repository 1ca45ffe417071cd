// The accuracy of the robust fits with no options, as docs/outliers.md and docs/planes.md report it.
import { analyze, findLines, fitPlane, fitRobust, fitTotal, fitVertical } from "../src/index.ts";
import { BUILDINGS, simulateScans } from "../test/support/laser-scans.ts";
import { scoreSelection } from "../test/support/measurements.ts";
import { computeRms, createArray } from "../test/support/noisy-lines.ts";
import {
  computeAngleError,
  computeMisclassification,
  computeNormalError,
  createEmptyScenes,
  createMultiLineScenes,
  createPlaneScenes,
  createRegressionScenes,
  createSingleLineScenes,
  scoreScans,
} from "../test/support/scenes.ts";
import { printTable } from "./support/table.ts";

/** The constants were chosen on seeds below 1,000. */
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1000);
const SEED_COUNT = Number(process.env.SEED_COUNT ?? 200);

const computePercent = (values) =>
  (100 * values.reduce((sum, value) => sum + Number(value), 0)) / values.length;
const getTrueWeights = ({ labels }) => ({ weights: labels.map((label) => label + 1) });

function printScores(title, createScenes, score) {
  const scenes = createArray(SEED_COUNT, (i) => createScenes(FIRST_SEED + i)).flat();
  printTable(
    title,
    [...Map.groupBy(scenes, ({ name }) => name)].map(([scene, group]) => ({ scene, ...score(group) })),
  );
}

function compareErrors(scenes, computeError, computeBaselineError) {
  return {
    "RMS error ÷ that of the true inliers":
      computeRms(scenes.map(computeError)) / computeRms(scenes.map(computeBaselineError)),
  };
}

printScores('Slope of the vertical fit, with outliers: "exclude"', createRegressionScenes, (scenes) => {
  const reports = new Map(
    scenes.map((scene) => [scene, analyze(scene, { method: "vertical", outliers: "exclude" })]),
  );
  const { excludedPercent, keptPercent } = scoreSelection(scenes, (scene) => reports.get(scene).inliers);
  return {
    "good points excluded, %": excludedPercent,
    "outliers kept, %": keptPercent,
    ...compareErrors(
      scenes,
      (scene) => reports.get(scene).slope - scene.slope,
      (scene) => fitVertical(scene, getTrueWeights(scene)).slope - scene.slope,
    ),
  };
});

printScores("Angle of fitRobust", createSingleLineScenes, (scenes) =>
  compareErrors(
    scenes,
    (scene) => computeAngleError(fitRobust(scene), scene.lines[0]),
    (scene) => computeAngleError(fitTotal(scene, getTrueWeights(scene)), scene.lines[0]),
  ),
);

printScores('Normal of fitPlane, with outliers: "exclude"', createPlaneScenes, (scenes) =>
  compareErrors(
    scenes,
    (scene) => computeNormalError(fitPlane(scene.points, { outliers: "exclude" }), scene),
    (scene) => computeNormalError(fitPlane(scene.points, getTrueWeights(scene)), scene),
  ),
);

printScores("findLines", createMultiLineScenes, (scenes) => {
  const results = scenes.map((scene) => findLines(scene));
  return {
    "count correct, %": computePercent(
      results.map(({ lines }, i) => lines.length === scenes[i].lines.length),
    ),
    "misclassified, %": computePercent(
      results.map(({ labels }, i) => computeMisclassification(scenes[i].labels, labels)),
    ),
  };
});

printScores("findLines on clouds", createEmptyScenes, (scenes) => ({
  "sets with a false line, %": computePercent(scenes.map((scene) => findLines(scene).lines.length > 0)),
}));

printTable(
  `findLines on ${SEED_COUNT} simulated laser scans`,
  Object.entries(BUILDINGS).map(([building, parameters]) => {
    const { explainedShare, linesPerScan, wideScanCount } = scoreScans(
      simulateScans(parameters, SEED_COUNT, FIRST_SEED),
      findLines,
    );
    return {
      building,
      "explained, %": 100 * explainedShare,
      "lines a scan": linesPerScan,
      "scans with σ over 10 cm": wideScanCount,
    };
  }),
);
