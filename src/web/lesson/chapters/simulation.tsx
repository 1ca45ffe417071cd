// The distribution of each method's angle around the true one.
import { computed } from "@preact/signals";
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { Point } from "../../../index.ts";
import { clipLine } from "../../../plot/clip.ts";
import { SettingSlider } from "../controls.tsx";
import { formatAngle, formatDegrees, formatFailure, formatQuantity } from "../format.ts";
import { type Size, useOnScreen, useSize } from "../hooks.ts";
import { type LayerProps, Line } from "../plot/marks.tsx";
import { formatPath } from "../plot/viewport.ts";
import { METHODS } from "../state/analysis.ts";
import { clampValue, toDegrees } from "../state/geometry.ts";
import { computeMedianAngle, runSimulation, type Simulation, unwrapAngle } from "../state/simulation.ts";
import { committedAnalysis, settings } from "../state/store.ts";
import { type FigureProps, Panel } from "./figure.tsx";

/** Enough lines to show each method's spread, and few enough to see through. */
const DRAWN_FIT_COUNT = 30;
const BIN_COUNT = 61;
/** In degrees. */
const MIN_HALF_RANGE = 24;
/** Room for labels above and below, in pixels. */
const MARGIN = 20;

const simulation = computed(() =>
  runSimulation(committedAnalysis.value, [settings.errorX.value, settings.errorY.value]),
);

export function SimulationLayers({ viewport }: LayerProps): JSX.Element | null {
  if (!simulation.value) return null;
  const { trueLine, fits } = simulation.value;
  return (
    <>
      {METHODS.filter((method) => settings[method].value).map((method) => (
        <g class={method}>
          {fits[method].slice(0, DRAWN_FIT_COUNT).map(({ line }) => {
            const ends = clipLine(line, viewport.box);
            return ends && <path class="sample" d={formatPath(viewport, [ends])} />;
          })}
        </g>
      ))}
      <Line viewport={viewport} fit={trueLine} name="true line" />
    </>
  );
}

export function AngleSimulation({ analysis }: FigureProps): JSX.Element {
  const [sizeRef, size] = useSize();
  // The simulation is too slow to repeat after every edit in another chapter.
  const [screenRef, isNearScreen] = useOnScreen("50% 0px");
  const { unit } = analysis.frame;
  const { failure } = analysis.total;
  const formatSigma = (sigma: number): string => `σ = ${formatQuantity(sigma * unit, unit, 3)}`;
  return (
    <Panel title="Angles fitted to a thousand samples of one line">
      <div ref={screenRef}>
        <div class="histograms canvas" ref={sizeRef}>
          {failure ? (
            <p class="note">There is no true line to sample. {formatFailure(failure, analysis)}</p>
          ) : (
            size && isNearScreen && simulation.value && <Histograms size={size} {...simulation.value} />
          )}
        </div>
      </div>
      <div class="pair">
        <SettingSlider name="errorX" label="Error in x" formatValue={formatSigma} />
        <SettingSlider name="errorY" label="Error in y" formatValue={formatSigma} />
      </div>
    </Panel>
  );
}

function Histograms({ size, trueLine, fits }: Simulation & { size: Size }): JSX.Element {
  const trueAngle = toDegrees(trueLine.angle);
  // The scale includes 0°, to which errors in x drive the vertical fit.
  const center = trueAngle / 2;
  const halfRange = clampValue(Math.abs(trueAngle) + MIN_HALF_RANGE / 2, MIN_HALF_RANGE, 90);
  const x = scaleLinear([center - halfRange, center + halfRange], [0, size.width]);
  const binScale = x.copy().range([0, BIN_COUNT]);
  const rows = METHODS.map((method) => {
    const median = computeMedianAngle(fits[method], center);
    const counts = countBins(fits[method].map((fit) => binScale(unwrapAngle(fit, center))));
    return {
      method,
      counts,
      summary: median === undefined ? "no solution" : `median ${formatDegrees(median)}`,
    };
  });
  const rowHeight = (size.height - 2 * MARGIN) / rows.length;
  const title = `true angle ${formatAngle(trueLine)}`;
  const ticks = x.ticks(6).filter((tick) => Math.abs(tick - center) < 0.92 * halfRange);
  return (
    <svg
      role="img"
      aria-label={[title, ...rows.map(({ method, summary }) => `${method} ${summary}`)].join(", ")}
    >
      {rows.map(({ method, summary, counts }, row) => {
        const baseline = MARGIN + (row + 1) * rowHeight;
        const y = scaleLinear([0, Math.max(1, ...counts)], [baseline, baseline - rowHeight + 18]);
        const outline = [...counts, 0].flatMap((count, i): Point[] => [
          [binScale.invert(i), counts[i - 1] ?? 0],
          [binScale.invert(i), count],
        ]);
        // The label takes the side away from the true angle.
        const [labelX, anchor] = trueAngle >= 0 ? [0, "start" as const] : [size.width, "end" as const];
        return (
          <g class={method}>
            <path class="area" d={formatPath({ x, y }, [outline])} />
            <text class="name" x={labelX} y={baseline - rowHeight + 14} text-anchor={anchor}>
              {method} <tspan class="tick">{summary}</tspan>
            </text>
          </g>
        );
      })}
      <path class="residuals" d={`M${x(trueAngle)},${MARGIN - 4}V${size.height - MARGIN}`} />
      <text class="name" x={x(trueAngle)} y={12} text-anchor="middle">
        {title}
      </text>
      {ticks.map((tick) => (
        <text class="tick" x={x(tick)} y={size.height - 4} text-anchor="middle">
          {formatDegrees(tick, 0)}
        </text>
      ))}
    </svg>
  );
}

/** How many positions fall in each bin. Those outside the scale are omitted. */
function countBins(positions: readonly number[]): number[] {
  const counts = new Array<number>(BIN_COUNT).fill(0);
  for (const position of positions) if (position >= 0 && position < BIN_COUNT) counts[Math.floor(position)]++;
  return counts;
}
