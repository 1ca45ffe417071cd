import { batch, signal } from "@preact/signals";
import type { JSX } from "preact";
import { isCompact } from "../browser/environment.ts";
import { Button } from "../controls.tsx";
import { ResidualBars } from "../stage/residual-bars.tsx";
import { createScene, rotateScene, type Scene } from "../state/scene.ts";
import { animateScene, loadCount, loadScene, selectItem } from "../state/store.ts";

interface Experiment {
  readonly title: string;
  readonly text: string;
  readonly scene: Scene;
  /** Whether the text refers to the bars, which a compact stage does not show. */
  readonly needsBars?: boolean;
  readonly onStart?: () => void;
  /** A second step: its button, and the scene that it loads. */
  readonly followUp?: readonly [string, Scene];
}

/** The noisy line is then one degree from vertical. */
const FINAL_ROTATION = 62;
/** Slow enough to follow; most of it is spent near the end, where the vertical fit diverges. */
const ROTATION_MS = 4000;

const NOISY = createScene("noisy");
const OUTLIER = createScene("outlier");

const EXPERIMENTS: Experiment[] = [
  {
    title: "A gentle slope",
    text: "At about 27° the two lines nearly agree. The orange residuals stand upright; the teal ones meet their line squarely.",
    scene: NOISY,
  },
  {
    title: "A steep slope",
    text: "These points climb at 78°. Teal finds 78°, but orange sags to 75°.",
    scene: createScene("steep"),
  },
  {
    title: "Straight up",
    text: "The points stand along x = 1.5, yet orange is tilted by only 19°. With no noise it has no solution at all, while teal reads x = 1.5.",
    scene: createScene("upright"),
    followUp: ["Remove the noise", { ...createScene("upright"), noise: 0 }],
  },
  {
    title: "Turn the points",
    text: "Teal turns with them, and its E never changes. Orange’s E grows, and after a turn of 60° to 65° it breaks away.",
    scene: NOISY,
    onStart: () =>
      animateScene((progress) => rotateScene(NOISY, Math.round(FINAL_ROTATION * progress)), ROTATION_MS),
  },
  {
    title: "A stray point",
    text: "Its bar dwarfs the rest, and both lines tilt toward it. Drag it about: three times the distance counts nine times.",
    scene: OUTLIER,
    needsBars: true,
    onStart: () => selectItem(OUTLIER.points.at(-1)?.id),
  },
  {
    title: "Two groups",
    text: "Each group wants a short line of its own. Both fits give one long line between them.",
    scene: createScene("clusters"),
  },
  {
    title: "Two points left",
    text: "Both lines pass through them, and E = 0. With fewer there is no line to find.",
    scene: { ...NOISY, points: [{ id: 3 }, { id: 16 }] },
    followUp: ["Leave only one", { ...NOISY, points: [{ id: 3 }] }],
  },
];

/** An experiment is current until the scene is next replaced: by a preset, Undo, Reset or a link. */
const lastRun = signal<{ experiment: Experiment; loadCount: number }>();

function startExperiment(experiment: Experiment, scene: Scene): void {
  batch(() => {
    loadScene(scene, { vertical: true, total: true });
    lastRun.value = { experiment, loadCount: loadCount.value };
  });
}

export function Experiments(): JSX.Element {
  return (
    <ol class="experiments">
      {EXPERIMENTS.map((experiment, index) => (
        <ExperimentItem experiment={experiment} number={index + 1} />
      ))}
    </ol>
  );
}

function ExperimentItem({ experiment, number }: { experiment: Experiment; number: number }): JSX.Element {
  const { title, text, needsBars, onStart, followUp } = experiment;
  const isCurrent = lastRun.value?.experiment === experiment && lastRun.value.loadCount === loadCount.value;
  const runExperiment = (): void => {
    startExperiment(experiment, experiment.scene);
    onStart?.();
  };
  return (
    <li aria-current={isCurrent}>
      <h3>{title}</h3>
      <p>{text}</p>
      <Button onClick={runExperiment}>
        Run<span class="visually-hidden"> experiment {number}</span>
      </Button>
      {followUp && (
        <Button class="follow-up" onClick={() => startExperiment(experiment, followUp[1])}>
          {followUp[0]}
        </Button>
      )}
      {needsBars && isCurrent && isCompact.value && <ResidualBars />}
    </li>
  );
}
