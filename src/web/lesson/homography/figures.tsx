// The figures of the chapter on homographies.
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { Matrix as NumberMatrix, Vector } from "../../../../examples/projective.ts";
import { formatNumber, typesetMinus } from "../../../format/numbers.ts";
import { Panel } from "../chapters/figure.tsx";
import { Switch } from "../controls.tsx";
import { type Size, useSize } from "../hooks.ts";
import { formatShortTick, HorizontalGrid } from "../plot/axes.tsx";
import { formatPath } from "../plot/viewport.ts";
import { createBar } from "../stage/bar-chart.tsx";
import { METHODS } from "../state/analysis.ts";
import { clampValue } from "../state/geometry.ts";
import { highlightedIndex, isEditingMatches, matchScene } from "../state/store.ts";
import { PresetButtons } from "./board.tsx";
import { createHomography } from "./camera.ts";
import { describeFailure, METHOD_NAMES } from "./estimates.ts";
import { matchAnalysis, updateMatchScene } from "./store.ts";

const ENTRY_NAMES = [..."₁₂₃"].flatMap((row) => [..."₁₂₃"].map((column) => `h${row}${column}`));
/** A value below this fraction of the largest in its vector is rounding error. */
const NEGLIGIBLE_FRACTION = 1e-14;
/** The chart's range, as powers of ten. It is fixed, so that normalizing visibly changes the bars. */
const EXPONENT_RANGE = [-3, 6];
const EXPONENT_TICKS = [-3, 0, 3, 6];
const MARGIN = { left: 36, top: 16, bottom: 18 };

/** At most seven characters, so that nine columns fit on a phone. */
function formatEntry(value: number, digits = 2): string {
  const magnitude = Math.abs(value);
  if (magnitude === 0) return "0";
  if (magnitude >= 1e4 || magnitude < 0.01) return typesetMinus(value.toExponential(1).replace("e+", "e"));
  return typesetMinus(magnitude >= 100 ? value.toFixed() : formatNumber(value, digits));
}

function clearRoundingErrors(vector: Vector, fraction = NEGLIGIBLE_FRACTION): number[] {
  const threshold = fraction * Math.max(...vector.map(Math.abs));
  return vector.map((value) => (Math.abs(value) < threshold ? 0 : value));
}

function NormalizeSwitch(): JSX.Element {
  return (
    <Switch isOn={matchScene.value.normalize} onChange={(normalize) => updateMatchScene({ normalize })}>
      Normalize the coordinates
    </Switch>
  );
}

export function Estimates(): JSX.Element {
  const analysis = matchAnalysis.value;
  const trueHomography = createHomography(matchScene.value.tilt);
  // An estimate is known only up to scale, and h₃₂ is far from 0 at every tilt.
  const formatScaled = (homography: NumberMatrix | undefined): string[] | undefined =>
    homography &&
    clearRoundingErrors(homography.flat(), 1e-11).map((entry) =>
      formatEntry((entry * trueHomography[2][1]) / homography[2][1]),
    );
  const rows = [
    { name: "True", colorClass: undefined, entries: formatScaled(trueHomography) },
    ...METHODS.map((method) => ({
      name: METHOD_NAMES[method],
      colorClass: method,
      entries: formatScaled(analysis[method]?.fit?.homography),
    })),
  ];
  return (
    <Panel title="Both estimates of H, scaled to the true h₃₂">
      <div class="row">
        <PresetButtons />
      </div>
      <div class="homographies">
        {rows.map(({ name, colorClass, entries }) => (
          <div class={colorClass}>
            <p>{name}</p>
            {entries ? (
              <p class="entries">
                {entries.map((entry) => (
                  <span>{entry} </span>
                ))}
              </p>
            ) : (
              <p class="note">No solution</p>
            )}
          </div>
        ))}
      </div>
      <NormalizeSwitch />
    </Panel>
  );
}

export function LinearSystem(): JSX.Element {
  const [ref, size] = useSize();
  const analysis = matchAnalysis.value;
  const index = isEditingMatches.value ? Math.max(0, highlightedIndex.value) : 0;
  const rows = analysis.A.slice(2 * index, 2 * index + 2);
  const singularValues = analysis.singularValues && clearRoundingErrors(analysis.singularValues);
  return (
    <Panel title="The rows and the singular values of A">
      {rows.length > 0 && (
        <table class="rows">
          <caption>
            Match {index + 1} of {analysis.sources.length}. Pick another in the plot.
          </caption>
          <thead>
            <tr>
              {ENTRY_NAMES.map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                {clearRoundingErrors(row).map((entry) => (
                  <td>{formatEntry(entry)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div class="spectrum canvas" ref={ref}>
        {singularValues ? (
          size && <Spectrum size={size} values={singularValues} />
        ) : (
          <p class="note">{describeFailure(analysis, "total")}</p>
        )}
      </div>
      <div class="row spread">
        <NormalizeSwitch />
        {singularValues && (
          <p class="number">σ₁ / σ₈ = {formatEntry(singularValues[0] / singularValues[7])}</p>
        )}
      </div>
    </Panel>
  );
}

function Spectrum({ size, values }: { size: Size; values: Vector }): JSX.Element {
  const [minExponent, maxExponent] = EXPONENT_RANGE;
  const x = scaleLinear([0, values.length], [MARGIN.left, size.width]);
  const y = scaleLinear(EXPONENT_RANGE, [size.height - MARGIN.bottom, MARGIN.top]);
  return (
    <svg
      role="img"
      aria-label={`Singular values of A: ${values.map((value) => formatEntry(value)).join(", ")}`}
    >
      <HorizontalGrid
        x={x}
        y={y}
        ticks={EXPONENT_TICKS}
        formatLabel={(exponent) => formatShortTick(10 ** exponent)}
      />
      {values.map((value, index) => {
        const exponent = clampValue(Math.log10(value), minExponent, maxExponent);
        return (
          <g class={index === values.length - 1 ? "total" : "reference"}>
            <path
              class="area"
              d={formatPath({ x, y }, [createBar(index + 0.2, 0.6, exponent, minExponent)])}
            />
            <text class="tick" x={x(index + 0.5)} y={y(exponent) - 4} text-anchor="middle">
              {formatEntry(value)}
            </text>
            <text class="tick" x={x(index + 0.5)} y={size.height - 3} text-anchor="middle">
              σ{"₁₂₃₄₅₆₇₈₉"[index]}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
