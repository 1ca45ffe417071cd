// What each chapter draws on the plot, and the figures that its text names.
import type { ComponentType } from "preact";
import { createLazyComponent, createLazyLayers } from "../lazy.tsx";
import { BothFits, type LayerProps } from "../plot/marks.tsx";
import type { Chapter, FigureName } from "../state/settings.ts";
import { Deming, DemingLayers } from "./deming.tsx";
import { Experiments } from "./experiments.tsx";
import type { FigureProps } from "./figure.tsx";
import { UserLineFigure, UserLineLayers } from "./least-squares.tsx";
import { AngleSimulation, SimulationLayers } from "./simulation.tsx";
import { Eigenvectors, TotalLayers } from "./total.tsx";
import { Units, UnitsLayers } from "./units.tsx";
import { ErrorCurve, VarianceLayers } from "./variances.tsx";
import { NormalEquations, VerticalLayers } from "./vertical.tsx";

export const LAYERS: Record<Chapter, ComponentType<LayerProps>> = {
  start: BothFits,
  "least-squares": UserLineLayers,
  vertical: VerticalLayers,
  total: TotalLayers,
  variances: VarianceLayers,
  which: SimulationLayers,
  deming: DemingLayers,
  units: UnitsLayers,
  recap: BothFits,
  homography: BothFits,
  cures: createLazyLayers(async () => (await import("./robust.tsx")).RobustLayers, BothFits),
};

/** The SVD and the robust fits are too large for the first load. */
export const FIGURES: Record<Exclude<FigureName, "plot">, ComponentType<FigureProps>> = {
  experiments: Experiments,
  "own-line": UserLineFigure,
  "normal-equations": NormalEquations,
  eigenvectors: Eigenvectors,
  "both-ways": createLazyComponent(async () => (await import("./svd.tsx")).SvdComparison),
  "error-curve": ErrorCurve,
  simulation: AngleSimulation,
  deming: Deming,
  units: Units,
  homography: createLazyComponent(async () => (await import("../homography/index.ts")).Estimates),
  "linear-system": createLazyComponent(async () => (await import("../homography/index.ts")).LinearSystem),
  cures: createLazyComponent(async () => (await import("./robust.tsx")).RobustFits),
};
