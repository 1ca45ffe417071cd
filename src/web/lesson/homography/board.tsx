// The stage of the chapter on homographies.
import type { JSX } from "preact";
import { Button, Slider } from "../controls.tsx";
import { formatDegrees, formatFixed, formatQuantity } from "../format.ts";
import { BarChart } from "../stage/bar-chart.tsx";
import { Board } from "../stage/board.tsx";
import { Readout } from "../stage/readout.tsx";
import { METHODS, type Method } from "../state/analysis.ts";
import { DEFAULT_MATCH_SCENE, GRID_X, GRID_Y, type MatchScene, PIXEL_NOISE, TILT } from "../state/matches.ts";
import { editMatchScene, matchScene } from "../state/store.ts";
import { describeFailure, METHOD_NAMES } from "./estimates.ts";
import { FLOOR_EDITOR, matchAnalysis, updateMatchScene } from "./store.ts";
import { Views } from "./views.tsx";

const CONSTRAINTS = { vertical: "h₃₃ = 1", total: "‖h‖ = 1" };
/** In pixels. */
const MIN_BAR_TOP = 1;

const CORNER_MATCHES = DEFAULT_MATCH_SCENE.matches.filter(
  ({ source: [x, y] }) => x !== GRID_X[2] && y !== GRID_Y[2],
);

const PRESETS: [string, MatchScene][] = [
  ["Tilted camera", DEFAULT_MATCH_SCENE],
  ["Level: h₃₃ = 0", { ...DEFAULT_MATCH_SCENE, tilt: 0 }],
  ["Level, no noise", { ...DEFAULT_MATCH_SCENE, tilt: 0, pixelNoise: 0 }],
  ["Four matches", { ...DEFAULT_MATCH_SCENE, matches: CORNER_MATCHES }],
];

export function PresetButtons(): JSX.Element {
  return (
    <>
      {PRESETS.map(([label, preset]) => (
        <Button
          aria-pressed={JSON.stringify(matchScene.value) === JSON.stringify(preset)}
          onClick={() => editMatchScene(preset)}
        >
          {label}
        </Button>
      ))}
    </>
  );
}

export function MatchBoard(): JSX.Element {
  return (
    <Board
      kind="matches"
      editor={FLOOR_EDITOR}
      presets={<PresetButtons />}
      readouts={METHODS.map((method) => <EstimateReadout method={method} />)}
      plot={<Views />}
      sliders={<Sliders />}
      bars={<ErrorBars />}
    />
  );
}

function formatPixels(value: number): string {
  return `${formatQuantity(value, 1, 3)} px`;
}

function EstimateReadout({ method }: { method: Method }): JSX.Element {
  const estimate = matchAnalysis.value[method]?.fit;
  return (
    <Readout method={method} title={METHOD_NAMES[method]} control={<span>{CONSTRAINTS[method]}</span>}>
      {estimate ? (
        <>
          <p class="equation">{formatPixels(estimate.rmsError)} </p>
          <p class="facts">RMS reprojection error</p>
        </>
      ) : (
        <p class="reason">{describeFailure(matchAnalysis.value, method)}</p>
      )}
    </Readout>
  );
}

function Sliders(): JSX.Element {
  return (
    <>
      <Slider
        label="Noise"
        range={PIXEL_NOISE}
        value={matchScene.value.pixelNoise}
        formatValue={(noise) => `${formatFixed(noise, noise < 10 ? 1 : 2)} px`}
        onInput={(pixelNoise) => updateMatchScene({ pixelNoise })}
      />
      <Slider
        label="Camera tilt"
        range={TILT}
        value={matchScene.value.tilt}
        formatValue={(tilt) => formatDegrees(tilt, 0)}
        onInput={(tilt) => updateMatchScene({ tilt })}
      />
    </>
  );
}

function ErrorBars(): JSX.Element {
  const series = METHODS.map((method) => ({
    name: METHOD_NAMES[method],
    colorClass: method,
    values: matchAnalysis.value[method]?.fit?.errors ?? [],
    formatValue: (value: number) => `is off by ${formatPixels(value)}`,
  }));
  return <BarChart title="Reprojection errors" itemName="Match" series={series} minTop={MIN_BAR_TOP} />;
}
