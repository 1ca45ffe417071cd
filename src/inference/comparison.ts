// Selects the groups that can be compared, and the tests that suit their method and scatter.
import { FitError } from "../core/error.ts";
import { getResidualSum } from "../fit/closed-form/common.ts";
import { formatList } from "../format/text.ts";
import type { Analysis } from "./analyze.ts";
import { compareAxes } from "./common-axis.ts";
import { compareByFTests, compareByWaldTests, type GroupLine, type GroupTests } from "./group-tests.ts";
import { type AnalysisSettings, resolveSettings } from "./input.ts";
import { createNote, type Note, toNoteFields } from "./notes.ts";
import { isDeeplyFinite } from "./overflow.ts";
import type { AnalyzeOptions, Comparison } from "./report.ts";

export interface NamedGroup {
  readonly name: string;
  /** May throw a `FitError`. */
  readonly analyze: () => Analysis;
}

/** `analysis` is absent if the group has no line. */
interface AnalyzedGroup {
  readonly name: string;
  readonly analysis?: Analysis;
}

interface NamedLine extends GroupLine {
  readonly name: string;
  readonly scatterPValue?: number;
}

/** Over all groups. Wald's tests have less power, so they replace the classical ones only on strong evidence. */
const SCATTER_SIGNIFICANCE = 0.005;

export function compareAnalyses(groups: Iterable<NamedGroup>, options: AnalyzeOptions): Comparison {
  return compareLines(Iterator.from(groups).map(tryAnalysis), resolveSettings(options));
}

function tryAnalysis({ name, analyze }: NamedGroup): AnalyzedGroup {
  try {
    return { name, analysis: analyze() };
  } catch (error) {
    if (!(error instanceof FitError)) throw error;
    return { name };
  }
}

export function compareLines(groups: Iterable<AnalyzedGroup>, settings: AnalysisSettings): Comparison {
  const { method, level } = settings;
  const { lines, failedNames } = collectLines(groups);
  const isWald = needsWaldTests(lines, settings);
  const isUsable = (line: NamedLine): boolean => {
    if (isWald) return hasStandardError(line);
    return (
      method === "vertical" ||
      (line.slope < Infinity && line.moments.n > 2 && getResidualSum(line.moments) > 0)
    );
  };
  const usable = lines.filter(isUsable);
  const omittedNames = [...failedNames, ...lines.filter((line) => !isUsable(line)).map(({ name }) => name)];
  const notes: Note[] = [];
  if (omittedNames.length > 0) {
    const text = `The tests omit ${formatList(omittedNames)}, for lack of a slope with a standard error.`;
    notes.push(createNote("group-omitted", text));
  }
  if (usable.length < 2) {
    notes.push(createNote("no-comparison", "A comparison needs at least two groups that each have a line."));
    return { method, level, ...toNoteFields(notes) };
  }
  const tests = runTests(usable, isWald, settings);
  notes.push(...explainTests(tests, isWald, settings));
  const definedTests = Object.entries(tests).filter(
    ([, value]) => value !== undefined && isDeeplyFinite(value),
  );
  return { method, level, ...Object.fromEntries(definedTests), ...toNoteFields(notes) };
}

function collectLines(groups: Iterable<AnalyzedGroup>): { lines: NamedLine[]; failedNames: string[] } {
  const lines: NamedLine[] = [];
  const failedNames: string[] = [];
  for (const { name, analysis } of groups) {
    if (analysis) {
      const { report, moments, scatterPValue } = analysis;
      lines.push({
        name,
        anchor: report.anchor,
        slope: report.slope,
        estimate: report.estimate,
        isClassical: report.intervalMethod === "classical",
        moments,
        scatterPValue,
      });
    } else {
      failedNames.push(name);
    }
  }
  return { lines, failedNames };
}

function hasStandardError(line: GroupLine): line is Required<GroupLine> {
  return line.estimate !== undefined && line.estimate.slopeSE > 0;
}

function hasClassicalTests({ method }: AnalysisSettings): boolean {
  return ["vertical", "total", "reduced-major-axis", "robust"].includes(method);
}

function needsWaldTests(lines: readonly NamedLine[], settings: AnalysisSettings): boolean {
  const { method, intervals, through } = settings;
  if (!hasClassicalTests(settings) || through || intervals === "sandwich") return true;
  if (lines.some(({ scatterPValue = 1 }) => scatterPValue * lines.length < SCATTER_SIGNIFICANCE)) return true;
  // Warton's likelihood cannot tell an axis from its perpendicular, or a reduced axis from its mirror image.
  if (method === "vertical" || lines.length === 0) return false;
  const angles = lines.map(({ slope }) => Math.atan(slope)).sort((a, b) => a - b);
  const [min, max] = [angles[0], angles[angles.length - 1]];
  return method === "reduced-major-axis" ? min * max < 0 : max - min > Math.PI / 4;
}

function runTests(
  lines: readonly GroupLine[],
  isWald: boolean,
  { method, level, through }: AnalysisSettings,
): GroupTests {
  if (isWald) return compareByWaldTests(lines.filter(hasStandardError), level, !through);
  return method === "vertical"
    ? compareByFTests(lines, level)
    : compareAxes(lines, method === "reduced-major-axis", level);
}

function explainTests(
  { slopeTest, interceptTest }: GroupTests,
  isWald: boolean,
  settings: AnalysisSettings,
): Note[] {
  const notes: Note[] = [];
  if (isWald && hasClassicalTests(settings)) {
    notes.push(createNote("wald-comparison", "These are Wald tests, from each group's own standard errors."));
  }
  if (!slopeTest) {
    notes.push(createNote("no-comparison", "The groups leave no scatter against which to test their lines."));
  } else if (!interceptTest) {
    const reason = settings.through
      ? "every line contains the point `through`"
      : "a group's height has no standard error";
    notes.push(createNote("no-comparison", `There is no test of the intercepts: ${reason}.`));
  } else if (slopeTest.pValue < 1 - settings.level) {
    notes.push(
      createNote(
        "unequal-slopes",
        "The slopes differ, so the test of the intercepts, which assumes parallel lines, may mislead.",
      ),
    );
  }
  return notes;
}
