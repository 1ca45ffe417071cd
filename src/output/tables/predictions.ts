// y from x, x from y, and the statistics of a calibration.
import { formatCorrelation, formatLevel, formatNumber } from "../../format/numbers.ts";
import type { InversePrediction, Prediction, Report } from "../../inference/report.ts";
import { getAxisFormat, getDifferenceFormat, LINEAR_FORMAT } from "../../job/axis-values.ts";
import type { TableDescription } from "../../job/description.ts";
import { isCalibration, isMethodComparison } from "../../job/questions.ts";
import { formatOptional, mapReports, type Row, type TableDefinition } from "./table.ts";

export function definePredictionsTable(description: TableDescription): TableDefinition | undefined {
  const { job } = description;
  if (job.at === undefined) return undefined;
  const [xFormat, yFormat] = [getAxisFormat(description, "x"), getAxisFormat(description, "y")];
  const difference = isMethodComparison(job) ? getDifferenceFormat(description) : undefined;
  const createBiasCells = ({ bias, biasCI, biasPercent, biasPercentCI }: Prediction, level: string): Row => ({
    ...(difference && {
      [difference.name]: difference.format.formatEstimate(bias, biasCI),
      [`${difference.name}, ${level} CI`]: difference.format.formatInterval(biasCI),
    }),
    ...(difference &&
      !job.log && {
        "% of x": formatOptional(biasPercent, (percent) =>
          LINEAR_FORMAT.formatEstimate(percent, biasPercentCI),
        ),
        [`%, ${level} CI`]: LINEAR_FORMAT.formatInterval(biasPercentCI),
      }),
  });
  const createRows = ({ predictions = [], level: probability }: Report): Row[] => {
    const level = formatLevel(probability);
    return predictions.map((prediction) => ({
      "at x": xFormat.formatExact(prediction.x),
      y: yFormat.formatEstimate(prediction.y, prediction.yCI),
      [`y, ${level} CI`]: yFormat.formatInterval(prediction.yCI),
      [`new y, ${level} PI`]: yFormat.formatInterval(prediction.yPI),
      ...createBiasCells(prediction, level),
    }));
  };
  return {
    id: "predictions",
    title: "Predictions",
    labelKeys: ["method"],
    createRows: (group) => mapReports(group, createRows),
  };
}

export function defineCalibrationTable({ job }: TableDescription): TableDefinition | undefined {
  if (!isCalibration(job)) return undefined;
  const qualifier = job.weights === undefined ? "" : " at weight 1";
  const createRows = ({ rSquared, residualSD }: Report): Row[] =>
    rSquared === undefined && residualSD === undefined
      ? []
      : [
          {
            "R²": formatOptional(rSquared, formatCorrelation),
            [`residual SD${qualifier}${job.log?.includes("y") ? ", log10" : ""}`]: formatOptional(
              residualSD,
              (sd) => formatNumber(sd, 3),
            ),
          },
        ];
  return {
    id: "calibration",
    title: "Calibration",
    labelKeys: ["method"],
    createRows: (group) => mapReports(group, createRows),
  };
}

export function defineUnknownsTable(description: TableDescription): TableDefinition | undefined {
  const { job } = description;
  if (job.kind !== "fit" || job.atY === undefined) return undefined;
  const [xFormat, yFormat] = [getAxisFormat(description, "x"), getAxisFormat(description, "y")];
  const hasReplicates = job.atY.some((readings) => readings.length > 1);
  const createRow = (
    { y, replicateCount, x, xSE, xCI }: InversePrediction,
    index: number,
    level: number,
  ): Row => ({
    unknown: job.unknownNames?.[index],
    "at y": replicateCount > 1 ? yFormat.formatPosition(y, Math.abs(y) / 10) : yFormat.formatExact(y),
    readings: hasReplicates ? String(replicateCount) : undefined,
    x: xFormat.formatEstimate(x, xCI, xSE),
    [`x, ${formatLevel(level)} CI`]: xFormat.formatInterval(xCI, xSE),
  });
  return {
    id: "unknowns",
    title: "Unknowns",
    labelKeys: ["method", "unknown"],
    createRows: (group) =>
      mapReports(group, ({ inversePredictions = [], level }) =>
        inversePredictions.map((item, i) => createRow(item, i, level)),
      ),
  };
}
