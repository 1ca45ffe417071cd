import type { JSX } from "preact";
import { LoadButton, Matrix, tex, Value } from "../controls.tsx";
import { formatCoefficients, formatError, formatFailure, formatQuantity } from "../format.ts";
import { type LayerProps, PrimaryFit } from "../plot/marks.tsx";
import { createScene } from "../state/scene.ts";
import { type FigureProps, Panel } from "./figure.tsx";

export function VerticalLayers(props: LayerProps): JSX.Element {
  return <PrimaryFit {...props} method="vertical" />;
}

export function NormalEquations({ analysis }: FigureProps): JSX.Element {
  const { n, scatter, centroid: [x, y] = [0, 0] } = analysis.moments;
  const { fit, failure } = analysis.vertical;
  const [sumX, sumY] = [n * x, n * y];
  const [unitX, unitY] = analysis.frame.axisUnits;
  const gram = [
    [formatQuantity(scatter.xx + sumX * x, unitX ** 2), formatQuantity(sumX, unitX)],
    [formatQuantity(sumX, unitX), String(n)],
  ];
  return (
    <Panel title="The normal equations of your points">
      <div class="values">
        <Value of={tex`A\T A`}>
          <Matrix rows={gram} />
        </Value>
        <Value of={tex`A\T \mathbf y`}>
          <Matrix
            rows={[[formatQuantity(scatter.xy + sumX * y, unitX * unitY)], [formatQuantity(sumY, unitY)]]}
          />
        </Value>
        <Value of={tex`\det A\T A`}>{formatError(n * scatter.xx)}</Value>
        {fit && (
          <span class="vertical">
            <Value of={tex`\mathbf p`}>
              <Matrix rows={formatCoefficients(fit, analysis).map((text) => [text])} />
            </Value>
          </span>
        )}
      </div>
      {failure && <p class="note">{formatFailure(failure, analysis)}</p>}
      <div class="row">
        <LoadButton scene={createScene("noisy")}>Gentle</LoadButton>
        <LoadButton scene={createScene("steep")}>Steep</LoadButton>
        <LoadButton scene={createScene("upright")}>Upright</LoadButton>
        <LoadButton scene={{ ...createScene("upright"), noise: 0 }}>Singular</LoadButton>
      </div>
    </Panel>
  );
}
