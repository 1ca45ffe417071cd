import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { Fit, Point } from "../../../index.ts";
import { Button, LoadButton, SettingSlider, SettingSwitch, tex, Value } from "../controls.tsx";
import { formatDegrees, formatError, formatFailure, formatQuantity } from "../format.ts";
import { type Size, useSize } from "../hooks.ts";
import { formatShortTick, HorizontalGrid } from "../plot/axes.tsx";
import {
  Centroid,
  getResidualSegments,
  type LayerProps,
  Line,
  PrimaryFit,
  Residuals,
} from "../plot/marks.tsx";
import { formatPath, getPointerPixel } from "../plot/viewport.ts";
import { type Analysis, computeError, createLine } from "../state/analysis.ts";
import { movePolar, toDegrees } from "../state/geometry.ts";
import { createScene } from "../state/scene.ts";
import { settings } from "../state/store.ts";
import { type FigureProps, Panel } from "./figure.tsx";

/** The curve is one period of a sine, smooth enough at a point every three degrees. */
const ANGLES = Array.from({ length: 61 }, (_, i) => 3 * i - 90);
const ANGLE_TICKS = [-90, -45, 0, 45, 90];
/** An E below this fraction of the total scatter is rounding error. */
const ROUNDING_FRACTION = 1e-16;
/** Room for labels around the curve, in pixels. */
const MARGIN = { left: 40, right: 22, top: 40, bottom: 22 };

function createCentroidLine({ moments }: Analysis, degrees: number): Fit {
  return createLine(moments.centroid ?? [0, 0], degrees);
}

/** The chapter's own formula, which spares the curve a pass over the points for each angle. */
function createErrorFunction({ moments }: Analysis): (degrees: number) => Point {
  const { xx, xy, yy } = moments.scatter;
  return (degrees) => {
    const [a, b] = movePolar([0, 0], degrees + 90, 1);
    return [degrees, a * a * xx + 2 * a * b * xy + b * b * yy];
  };
}

/** The angles of the best and the worst line, from −90° to 90°. */
function getExtremeAngles({ angle }: Fit): { best: number; worst: number } {
  const best = toDegrees(angle);
  return { best, worst: best > 0 ? best - 90 : best + 90 };
}

function setLineAngle(degrees: number): void {
  settings.turn.value = degrees;
}

export function VarianceLayers(props: LayerProps): JSX.Element {
  const { viewport, analysis } = props;
  const { fit } = analysis.total;
  const line = createCentroidLine(analysis, settings.turn.value);
  return (
    <>
      <PrimaryFit {...props} method="total" hideResiduals />
      {fit && settings.worst.value && (
        <g class="reference">
          <Line
            viewport={viewport}
            fit={createCentroidLine(analysis, getExtremeAngles(fit).worst)}
            name="worst"
            end="left"
          />
        </g>
      )}
      <g class="third">
        <Residuals viewport={viewport} segments={getResidualSegments(line, analysis.points, "total")} />
        <Line viewport={viewport} fit={line} name="your line" side="below" />
      </g>
      <Centroid {...props} />
    </>
  );
}

export function ErrorCurve({ analysis }: FigureProps): JSX.Element {
  const [ref, size] = useSize();
  const { fit, failure } = analysis.total;
  const { xx, xy, yy } = analysis.moments.scatter;
  const n = Math.max(1, analysis.moments.n);
  const line = createCentroidLine(analysis, settings.turn.value);
  const { a, b } = line.line;
  const [unitX, unitY] = analysis.frame.axisUnits;
  const error = computeError(line, analysis.points, "total");
  const isOnEveryPoint = analysis.isCollinear && error < ROUNDING_FRACTION * (xx + yy);
  const derivative = ((a * a - b * b) * xy + a * b * (yy - xx)) / n;
  const renderTurnButton = (extreme: "best" | "worst"): JSX.Element => (
    <Button isDisabled={!fit} onClick={() => fit && setLineAngle(getExtremeAngles(fit)[extreme])}>
      Turn to the {extreme}
    </Button>
  );
  return (
    <Panel title="E for every line through the centroid">
      <div class="row">
        <LoadButton scene={createScene("noisy")}>Row</LoadButton>
        <LoadButton scene={createScene("wide")}>Wide cloud</LoadButton>
        <LoadButton scene={createScene("tall")}>Tall cloud</LoadButton>
        <LoadButton scene={createScene("round")}>Round cloud</LoadButton>
      </div>
      <div class="curve canvas" ref={ref}>
        {size && <Curve size={size} analysis={analysis} />}
      </div>
      <div class="third">
        <SettingSlider name="turn" label="Turn the line" formatValue={formatDegrees} />
      </div>
      <div class="row spread">
        <SettingSwitch name="worst">Draw the worst line</SettingSwitch>
        <span class="row">
          {renderTurnButton("best")}
          {renderTurnButton("worst")}
        </span>
      </div>
      <div class="values small">
        <Value of={tex`S_{xx}`}>{formatQuantity(xx / n, unitX ** 2)}</Value>
        <Value of={tex`S_{xy}`}>{formatQuantity(xy / n, unitX * unitY)}</Value>
        <Value of={tex`S_{yy}`}>{formatQuantity(yy / n, unitY ** 2)}</Value>
        <span class="third">
          <Value of={tex`E`}>{formatError(isOnEveryPoint ? 0 : error)}</Value>
        </span>
        <span class="third">
          <Value of={tex`dS/d\theta`}>{formatQuantity(derivative, analysis.frame.unit ** 2)}</Value>
        </span>
      </div>
      {failure && <p class="note">{formatFailure(failure, analysis)}</p>}
    </Panel>
  );
}

function Curve({ size, analysis }: FigureProps & { size: Size }): JSX.Element {
  const getCurvePoint = createErrorFunction(analysis);
  const curve = ANGLES.map(getCurvePoint);
  const maxError = Math.max(analysis.frame.unit ** 2, ...curve.map(([, error]) => error));
  const x = scaleLinear([-90, 90], [MARGIN.left, size.width - MARGIN.right]).clamp(true);
  const y = scaleLinear([0, maxError], [size.height - MARGIN.bottom, MARGIN.top]);
  const handle = getCurvePoint(settings.turn.value);
  const { fit } = analysis.total;

  function dragHandle(event: PointerEvent): void {
    const svg = event.currentTarget as SVGElement;
    if (event.type === "pointerdown") svg.setPointerCapture(event.pointerId);
    // A touch may be the start of a scroll until it has moved sideways or ended.
    const isPossibleScroll =
      event.pointerType === "touch" &&
      event.type !== "pointerup" &&
      Math.abs(event.movementX) <= Math.abs(event.movementY);
    if (svg.hasPointerCapture(event.pointerId) && !isPossibleScroll)
      setLineAngle(Number(x.invert(getPointerPixel(event)[0]).toFixed(1)));
  }

  return (
    <svg
      role="img"
      aria-label="Curve of E against the angle"
      onPointerDown={dragHandle}
      onPointerMove={dragHandle}
      onPointerUp={dragHandle}
    >
      <HorizontalGrid x={x} y={y} ticks={y.ticks(2)} formatLabel={formatShortTick} />
      {ANGLE_TICKS.map((tick) => (
        <text class="tick" x={x(tick)} y={size.height - 4} text-anchor="middle">
          {formatDegrees(tick, 0)}
        </text>
      ))}
      <path class="line" d={formatPath({ x, y }, [curve])} />
      {Object.entries(fit ? getExtremeAngles(fit) : {}).map(([name, degrees]) => (
        <g
          class={name === "best" ? "total" : "reference"}
          transform={`translate(${x(degrees)} ${y(getCurvePoint(degrees)[1])})`}
        >
          <circle class="dot" r={4} />
          <text class="name" y={-27} text-anchor="middle">
            {name}{" "}
            <tspan x={0} dy={14}>
              {formatDegrees(degrees)}
            </tspan>
          </text>
        </g>
      ))}
      <g class="third">
        <path class="residuals" d={formatPath({ x, y }, [[[handle[0], 0], handle]])} />
        <circle class="handle" cx={x(handle[0])} cy={y(handle[1])} r={8} />
      </g>
    </svg>
  );
}
