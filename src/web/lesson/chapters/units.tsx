// What a change of the unit of y does to each fit.
import type { JSX } from "preact";
import { type Fit, fitTotal, fitVertical, type Point } from "../../../index.ts";
import { Button, LoadButton } from "../controls.tsx";
import { formatFailure, formatQuantity, formatTick } from "../format.ts";
import { BothFits, type LayerProps, Line } from "../plot/marks.tsx";
import { RescaleSlider, setYScaleExponent } from "../stage/sliders.tsx";
import {
  type Analysis,
  createLine,
  hasDistinctPoints,
  METHODS,
  type Method,
  tryFit,
} from "../state/analysis.ts";
import { toDegrees } from "../state/geometry.ts";
import { scene } from "../state/store.ts";
import { SCATTERED_SCENE } from "./deming.tsx";
import { type FigureProps, Panel } from "./figure.tsx";

const ESTIMATORS = { vertical: fitVertical, total: fitTotal };
const SLOPE_DIGITS = 5;

function fitOriginalUnits({ points }: Analysis, method: Method): Fit | undefined {
  const { yScale } = scene.value;
  return tryFit(() => ESTIMATORS[method](points.map(([x, y]): Point => [x, y / yScale]))).fit;
}

export function UnitsLayers(props: LayerProps): JSX.Element {
  const { viewport, analysis } = props;
  const { yScale } = scene.value;
  const { centroid } = analysis.moments;
  const original = yScale === 1 ? undefined : fitOriginalUnits(analysis, "total");
  return (
    <>
      <BothFits {...props} />
      {original && centroid && (
        <g class="reference">
          <Line
            viewport={viewport}
            fit={createLine(centroid, toDegrees(Math.atan(original.slope * yScale)))}
            name="total in the old units"
            end="left"
            side="below"
          />
        </g>
      )}
    </>
  );
}

export function Units({ analysis }: FigureProps): JSX.Element {
  const { yScale } = scene.value;
  const [unitX, unitY] = analysis.frame.axisUnits;
  const formatSlope = (slope: number | undefined): string => {
    if (slope === undefined) return "none";
    return slope === Infinity ? "∞" : formatQuantity(slope, unitY / yScale / unitX, SLOPE_DIGITS);
  };
  const rows = METHODS.map((method) => {
    const { fit } = analysis[method];
    return {
      method,
      slopes: [fitOriginalUnits(analysis, method)?.slope, fit && fit.slope / yScale].map(formatSlope),
    };
  });
  const [before, after] = rows[METHODS.indexOf("total")].slopes;
  const { failure } = analysis.total;
  return (
    <Panel title="The same points, with y in another unit">
      <div class="third">
        <RescaleSlider label="Multiply every y" />
      </div>
      <table>
        <thead>
          <tr>
            <th scope="col">Slope</th>
            <th scope="col">In the old units</th>
            <th scope="col">Refitted, then ÷ {formatTick(yScale)}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ method, slopes }) => (
            <tr class={method}>
              <th scope="row">{method}</th>
              {slopes.map((slope) => (
                <td>{slope}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">
        {failure && !hasDistinctPoints(analysis)
          ? formatFailure(failure, analysis)
          : describeChange(analysis, yScale, before !== after)}
      </p>
      <div class="row">
        <Button isDisabled={yScale === 1} onClick={() => setYScaleExponent(0)}>
          Restore the units
        </Button>
        <LoadButton scene={SCATTERED_SCENE}>Try scattered points</LoadButton>
      </div>
    </Panel>
  );
}

function describeChange({ isCollinear }: Analysis, yScale: number, hasTotalChanged: boolean): string {
  if (isCollinear) return "These points lie exactly on a line, and no unit can change that.";
  if (yScale === 1) return "Move the slider, and compare the two columns.";
  if (hasTotalChanged) return "The vertical fit is the same line relabelled. The total fit is not.";
  return "For these points and this unit, neither slope has changed visibly.";
}
