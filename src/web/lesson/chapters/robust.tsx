import type { JSX } from "preact";
import { type FoundLines, findLines, fitRobust, type Point, type RobustFit } from "../../../index.ts";
import { LoadButton } from "../controls.tsx";
import { formatAngle, formatFailure } from "../format.ts";
import { BothFits, type LayerProps, Line } from "../plot/marks.tsx";
import { formatPath, type Viewport } from "../plot/viewport.ts";
import { type Analysis, type Outcome, tryFit } from "../state/analysis.ts";
import { createScene } from "../state/scene.ts";
import { committedAnalysis } from "../state/store.ts";
import { type FigureProps, Panel } from "./figure.tsx";

/** With more points than this, the searches take longer than a frame, so they run when the gesture ends. */
const MAX_LIVE_POINTS = 60;

/** The plot and the figure show the same searches, which are worth running only once. */
function memoizeSearch<Result>(
  search: (points: readonly Point[]) => Result,
): (analysis: Analysis) => Outcome<Result> {
  const outcomes = new WeakMap<Analysis, Outcome<Result>>();
  return (analysis) => {
    const outcome = outcomes.get(analysis) ?? tryFit(() => search(analysis.points));
    outcomes.set(analysis, outcome);
    return outcome;
  };
}

const getRobustFit = memoizeSearch(fitRobust);
const getFoundLines = memoizeSearch(findLines);

function getRobustResults(analysis: Analysis): { robust: Outcome<RobustFit>; found: Outcome<FoundLines> } {
  const searched = analysis.points.length > MAX_LIVE_POINTS ? committedAnalysis.value : analysis;
  return { robust: getRobustFit(searched), found: getFoundLines(searched) };
}

/** Draws the segments if there are several, and otherwise the one robust line. */
export function RobustLayers({ viewport, analysis }: LayerProps): JSX.Element {
  const { robust, found } = getRobustResults(analysis);
  const multipleLines = found.fit && found.fit.lines.length > 1 ? found.fit : undefined;
  const isOutlier = (_: Point, i: number): boolean =>
    multipleLines ? multipleLines.labels[i] < 0 : robust.fit?.inliers[i] === 0;
  return (
    <>
      <g class="faint">
        <BothFits viewport={viewport} analysis={analysis} hideResiduals />
      </g>
      <g class="third" data-fit="cure">
        {multipleLines?.lines.map(({ ends }) => (
          <path class="line segment" d={formatPath(viewport, [ends])} />
        ))}
        {!multipleLines && robust.fit && (
          <Line viewport={viewport} fit={robust.fit} name="robust" end="left" side="below" />
        )}
        <OutlierMarks viewport={viewport} points={analysis.points.filter(isOutlier)} />
      </g>
    </>
  );
}

function OutlierMarks({ viewport, points }: { viewport: Viewport; points: Point[] }): JSX.Element {
  return (
    <>
      {points.map(([x, y]) => (
        <g transform={`translate(${viewport.x(x)} ${viewport.y(y)})`}>
          <path class="line" d="M-8-8 8 8M-8 8 8-8" />
          {points.length === 1 && (
            <text class="name" y={24} text-anchor="middle">
              outlier
            </text>
          )}
        </g>
      ))}
    </>
  );
}

export function RobustFits({ analysis }: FigureProps): JSX.Element {
  const { robust, found } = getRobustResults(analysis);
  return (
    <Panel title="Both cures, on your points">
      <div class="row">
        <LoadButton scene={createScene("outlier")}>Try the stray point</LoadButton>
        <LoadButton scene={createScene("clusters")}>Try the two groups</LoadButton>
      </div>
      <dl>
        <dt>
          <code>fitRobust</code>
        </dt>
        <dd>{robust.failure ? formatFailure(robust.failure, analysis) : describeRobustFit(robust.fit)}</dd>
        <dt>
          <code>findLines</code>
        </dt>
        <dd>{found.failure ? formatFailure(found.failure, analysis) : describeFoundLines(found.fit)}</dd>
      </dl>
    </Panel>
  );
}

function describeRobustFit(fit: RobustFit): string {
  return `Keeps ${fit.n} of ${fit.inliers.length} points, on a line at ${formatAngle(fit)}.`;
}

function describeFoundLines({ lines }: FoundLines): string {
  if (lines.length === 0) return "Finds no line that is better than chance.";
  const angles = new Intl.ListFormat("en-GB").format(lines.map(formatAngle));
  return `Finds ${lines.length === 1 ? "one line" : `${lines.length} lines`}, at ${angles}.`;
}
