// The sliders that move all points at once.
import type { JSX } from "preact";
import { Slider } from "../controls.tsx";
import { formatDegrees, formatFixed, formatTick } from "../format.ts";
import { roundToDigits } from "../state/geometry.ts";
import { getBalancingExponent, rescaleScene, rotateScene } from "../state/scene.ts";
import { NOISE, ROTATION } from "../state/settings.ts";
import { scene, transformScene } from "../state/store.ts";

/** Powers of ten that the slider extends beyond the original units and beyond equal ranges. */
const RESCALE_DECADES = 2;

export function NoiseSlider(): JSX.Element {
  return (
    <Slider
      label="Noise"
      range={NOISE}
      value={scene.value.noise}
      formatValue={(noise) => formatFixed(noise, 2)}
      onInput={(noise) => transformScene({ ...scene.value, noise })}
    />
  );
}

export function RotationSlider(): JSX.Element {
  return (
    <Slider
      label="Rotate"
      range={ROTATION}
      value={scene.value.rotation}
      formatValue={(rotation) => formatDegrees(rotation, 0)}
      onInput={(rotation) => transformScene(rotateScene(scene.value, rotation))}
    />
  );
}

export function setYScaleExponent(exponent: number): void {
  transformScene(rescaleScene(scene.value, roundToDigits(10 ** exponent, 2)));
}

export function RescaleSlider({ label }: { label: string }): JSX.Element {
  const balancingExponent = getBalancingExponent(scene.value);
  const min = Math.min(0, balancingExponent) - RESCALE_DECADES;
  const max = Math.max(0, balancingExponent) + RESCALE_DECADES;
  return (
    <Slider
      label={label}
      range={{ min, max, step: 0.05 }}
      value={Math.log10(scene.value.yScale)}
      formatValue={() => `× ${formatTick(scene.value.yScale)}`}
      onInput={setYScaleExponent}
    />
  );
}
