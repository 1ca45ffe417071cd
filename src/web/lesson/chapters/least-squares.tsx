import type { JSX } from "preact";
import { SettingSlider, SettingSwitch } from "../controls.tsx";
import { formatDegrees, formatError, formatFailure, formatQuantity } from "../format.ts";
import { getResidualSegments, type LayerProps, Line, PrimaryFit, Squares } from "../plot/marks.tsx";
import { challengeMethod, getUserLine } from "../state/challenge.ts";
import { settings } from "../state/store.ts";
import { getOffsetRange } from "../state/user-line.ts";
import { type FigureProps, Panel } from "./figure.tsx";

/** Ratios of the reader's E to the least E. */
const WIN_RATIO = 1.02;
const CLOSE_RATIO = 2;

export function UserLineLayers({ viewport, analysis }: LayerProps): JSX.Element {
  const method = challengeMethod.value;
  const { fit } = getUserLine(analysis);
  return (
    <>
      {settings.best.value && (
        <PrimaryFit viewport={viewport} analysis={analysis} method={method} hideResiduals />
      )}
      <g class="third">
        <Squares viewport={viewport} segments={getResidualSegments(fit, analysis.points, method)} />
        <Line viewport={viewport} fit={fit} name="your line" side="below" />
      </g>
    </>
  );
}

export function UserLineFigure({ analysis }: FigureProps): JSX.Element {
  const method = challengeMethod.value;
  const { fit, failure } = analysis[method];
  const { angle, offset, error } = getUserLine(analysis);
  const { xx, yy } = analysis.moments.scatter;
  const { unit } = analysis.frame;
  // The scale of the gauges must not reveal the least E.
  const maxError = Math.max(error, xx + yy);
  const isRevealed = fit && (settings.best.value || error <= WIN_RATIO * fit.error);
  return (
    <Panel title="Place a line of your own">
      <div class="pair third">
        <SettingSlider name="ownAngle" label="Angle" formatValue={() => formatDegrees(angle)} />
        <SettingSlider
          name="ownOffset"
          label="Offset"
          range={getOffsetRange(analysis)}
          formatValue={() => formatQuantity(offset * unit, unit, 3)}
        />
      </div>
      <div class="scores">
        <Score name="Your E" colorClass="third" error={error} maxError={maxError} />
        <Score
          name="Least E"
          colorClass={method}
          error={isRevealed ? fit.error : undefined}
          maxError={maxError}
        />
      </div>
      <p class="note">
        {failure ? formatFailure(failure, analysis) : describeScore(error, fit.error, settings.best.value)}
      </p>
      <div class="row">
        <SettingSwitch name="best">Reveal the best line</SettingSwitch>
        <SettingSwitch name="perpendicular">Measure at right angles</SettingSwitch>
      </div>
    </Panel>
  );
}

interface ScoreProps {
  readonly name: string;
  readonly colorClass: string;
  readonly error: number | undefined;
  readonly maxError: number;
}

function Score({ name, colorClass, error, maxError }: ScoreProps): JSX.Element {
  const fraction = error === Infinity ? 1 : Math.sqrt((error ?? 0) / maxError) || 0;
  return (
    <p class={colorClass}>
      <span>{name} </span>
      <span class="gauge" style={{ scale: `${fraction} 1` }} />
      <span class="number">{error === undefined ? "?" : formatError(error)}</span>
    </p>
  );
}

function describeScore(error: number, leastError: number, isRevealed: boolean): string {
  if (error === Infinity) return "An upright line has no vertical residuals.";
  if (error <= WIN_RATIO * leastError) return "That is as good as a line can be.";
  if (isRevealed) return `There is still ${formatError(error - leastError)} to shave off.`;
  return error <= CLOSE_RATIO * leastError
    ? "Close, but there is a better line."
    : "There is a much better line.";
}
