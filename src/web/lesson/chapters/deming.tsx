import type { JSX } from "preact";
import { formatNumber } from "../../../format/numbers.ts";
import { type Fit, fitDeming, fitTotal, foot, type Point } from "../../../index.ts";
import { LoadButton, SettingSlider } from "../controls.tsx";
import { formatAngle, formatFailure, formatFitEquation } from "../format.ts";
import { BothFits, type LayerProps, Line, Residuals } from "../plot/marks.tsx";
import { type Analysis, type Outcome, tryFit } from "../state/analysis.ts";
import { createScene } from "../state/scene.ts";
import { settings } from "../state/store.ts";
import { type FigureProps, Panel } from "./figure.tsx";

/** Enough noise to separate the fits clearly. */
export const SCATTERED_SCENE = { ...createScene("noisy"), noise: 1.3 };

function getVarianceRatio(): number {
  return 10 ** settings.logRatio.value;
}

function fitDemingLine({ moments }: Analysis): Outcome<Fit> {
  return tryFit(() => fitDeming(moments, { varianceRatio: getVarianceRatio() }));
}

/** Deming's residuals are perpendicular once y is divided by √δ. */
function getDemingSegments(points: readonly Point[]): [Point, Point][] {
  const scale = Math.sqrt(getVarianceRatio());
  const scaledPoints = points.map(([x, y]): Point => [x, y / scale]);
  const { fit } = tryFit(() => fitTotal(scaledPoints));
  if (!fit) return [];
  return scaledPoints.map((point) => foot(fit, point)).map(([x, y], i) => [points[i], [x, y * scale]]);
}

export function DemingLayers({ viewport, analysis }: LayerProps): JSX.Element {
  const { fit } = fitDemingLine(analysis);
  return (
    <>
      <BothFits viewport={viewport} analysis={analysis} hideResiduals />
      {fit && (
        <g class="third">
          <Residuals viewport={viewport} segments={getDemingSegments(analysis.points)} />
          <Line viewport={viewport} fit={fit} name="Deming" side="below" />
        </g>
      )}
    </>
  );
}

export function Deming({ analysis }: FigureProps): JSX.Element {
  const { fit, failure } = fitDemingLine(analysis);
  return (
    <Panel title="From horizontal residuals to vertical ones">
      <div class="third">
        <SettingSlider
          name="logRatio"
          label="Ratio of the error variances"
          formatValue={(log) => `δ = ${formatNumber(10 ** log, 2)}`}
        />
        <p class="stops">
          <span>horizontal</span> <span>total</span> <span>vertical</span>
        </p>
      </div>
      <div class="row spread">
        <p class="number third">
          {failure
            ? formatFailure(failure, analysis)
            : `${formatFitEquation(fit, analysis)}, angle ${formatAngle(fit)}`}
        </p>
        <LoadButton scene={SCATTERED_SCENE}>Scatter the points</LoadButton>
      </div>
    </Panel>
  );
}
