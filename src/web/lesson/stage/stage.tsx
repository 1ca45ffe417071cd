// The plot with its controls and results. It stays on screen while the text scrolls.
import type { JSX } from "preact";
import { IS_OFFLINE } from "../browser/environment.ts";
import { LAYERS } from "../chapters/index.ts";
import { Button } from "../controls.tsx";
import { openDataDialog } from "../custom-data/dialog.tsx";
import { sendToWorkbench } from "../custom-data/workbench.ts";
import { createLazyComponent } from "../lazy.tsx";
import { Plot } from "../plot/plot.tsx";
import { METHODS } from "../state/analysis.ts";
import { SCENE_EDITOR } from "../state/editor.ts";
import type { PresetName } from "../state/presets.ts";
import { createScene } from "../state/scene.ts";
import { isEditingMatches, loadScene, scene, settings } from "../state/store.ts";
import { Board, isDrawerOpen, isStageHidden } from "./board.tsx";
import { FitReadout } from "./readout.tsx";
import { ResidualBars } from "./residual-bars.tsx";
import { NoiseSlider, RescaleSlider, RotationSlider } from "./sliders.tsx";

const PRESET_LABELS: [PresetName, string][] = [
  ["noisy", "Noisy line"],
  ["steep", "Steep line"],
  ["upright", "Vertical line"],
  ["outlier", "One outlier"],
  ["clusters", "Two clusters"],
];

const MatchBoard = createLazyComponent(async () => (await import("../homography/index.ts")).MatchBoard);

export function Stage(): JSX.Element {
  const showStage = (): void => {
    isStageHidden.value = false;
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>(".hide-stage")?.focus({ preventScroll: true }),
    );
  };
  return (
    <>
      {isStageHidden.value && (
        <Button class="show-stage" onClick={showStage}>
          Show plot
        </Button>
      )}
      {isEditingMatches.value ? <MatchBoard /> : <PointBoard />}
    </>
  );
}

/** Using a figure's control shows a hidden stage, and touching the text closes the drawer. */
export function showStageOnInput(): void {
  const article = document.querySelector("article") as HTMLElement;
  article.addEventListener("pointerdown", () => {
    isDrawerOpen.value = false;
  });
  for (const type of ["click", "input"]) {
    article.addEventListener(type, ({ target }) => {
      const control = target instanceof Element && target.closest("[data-figure] :is(button, input, .curve)");
      if (!control || !isStageHidden.value) return;
      isStageHidden.value = false;
      requestAnimationFrame(() => control.scrollIntoView({ block: "nearest" }));
    });
  }
}

function PointBoard(): JSX.Element {
  return (
    <Board
      kind="points"
      editor={SCENE_EDITOR}
      presets={<Presets />}
      readouts={METHODS.map((method) => <FitReadout method={method} />)}
      plot={<Plot Layers={LAYERS[settings.chapter.value]} />}
      sliders={
        <>
          <NoiseSlider />
          <RotationSlider />
        </>
      }
      secondarySlider={<RescaleSlider label="Rescale y" />}
      shareButtons={!IS_OFFLINE && <Button onClick={sendToWorkbench}>Open in workbench</Button>}
      bars={<ResidualBars />}
    />
  );
}

function Presets(): JSX.Element {
  const { dataset } = scene.value;
  return (
    <>
      {PRESET_LABELS.map(([name, label]) => (
        <Button aria-pressed={dataset === name} onClick={() => loadScene(createScene(name))}>
          {label}
        </Button>
      ))}
      <Button
        class={dataset === "custom" ? "primary" : undefined}
        aria-haspopup="dialog"
        onClick={() => openDataDialog()}
      >
        Your data…
      </Button>
    </>
  );
}
