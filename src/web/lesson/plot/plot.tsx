// The main plot: a grid, a chapter's layers, the points, and the zoom buttons.
import type { ComponentType, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Point } from "../../../index.ts";
import { Button } from "../controls.tsx";
import { formatCoordinate, formatTick } from "../format.ts";
import { type Size, useSize } from "../hooks.ts";
import { SCENE_EDITOR } from "../state/editor.ts";
import type { Scene } from "../state/scene.ts";
import { analysis, loadCount, manualView, resetView, scene, view } from "../state/store.ts";
import { panView, zoomView } from "../state/view.ts";
import { Grid } from "./axes.tsx";
import { EditablePlot } from "./editable-plot.tsx";
import type { LayerProps } from "./marks.tsx";
import type { ViewChangeHandler } from "./pointer-gestures.ts";
import { useViewport } from "./viewport.ts";

interface PlotProps {
  readonly Layers: ComponentType<LayerProps>;
}

const ZOOM_STEP = 1.5;

const changeView: ViewChangeHandler = (start, anchor, factor, offset) => {
  manualView.value = panView(zoomView(start, factor, anchor, analysis.value.frame.unit), offset);
};

function zoomAboutCenter(factor: number): void {
  changeView(view.value, view.value.center, factor, [0, 0]);
}

export function Plot({ Layers }: PlotProps): JSX.Element {
  const [ref, size] = useSize();
  return (
    <div class="plot canvas" ref={ref}>
      {size && <Drawing Layers={Layers} size={size} />}
      <ZoomButtons />
    </div>
  );
}

function ZoomButtons(): JSX.Element {
  return (
    <div class={manualView.value ? "zoom active" : "zoom"}>
      <Button aria-label="Zoom in" onClick={() => zoomAboutCenter(ZOOM_STEP)}>
        +
      </Button>
      <Button aria-label="Zoom out" onClick={() => zoomAboutCenter(1 / ZOOM_STEP)}>
        −
      </Button>
      <Button aria-label="Fit the view to the points" onClick={resetView}>
        Fit
      </Button>
    </div>
  );
}

function Drawing({ Layers, size }: PlotProps & { size: Size }): JSX.Element {
  const viewport = useViewport(size, view.value);
  const labels = formatAxisLabels(scene.value);
  const grid = useMemo(() => <Grid viewport={viewport} labels={labels} />, [viewport, ...labels]);
  return (
    <EditablePlot
      label="Plot"
      viewport={viewport}
      editor={SCENE_EDITOR}
      describePoint={describePoint}
      onViewChange={changeView}
    >
      {grid}
      <g class="layers" key={loadCount.value}>
        <Layers viewport={viewport} analysis={analysis.value} />
      </g>
    </EditablePlot>
  );
}

function describePoint(index: number, position: Point): string {
  const [x, y] = position.map((value, axis) => formatCoordinate(value, axis, analysis.value));
  return `Point ${index + 1}: x ${x}, y ${y}`;
}

/** The text after "x" and after "y". */
function formatAxisLabels({ labels, yScale }: Scene): string[] {
  const [x, y] = labels.map((label) => label && `: ${label}`);
  return [x, yScale === 1 ? y : `${y} × ${formatTick(yScale)}`];
}
