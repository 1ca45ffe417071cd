import type { JSX } from "preact";
import type { Point, TotalFit } from "../../../index.ts";
import { Matrix, tex, Value } from "../controls.tsx";
import { formatError, formatFailure, formatFixed, formatQuantity } from "../format.ts";
import { Centroid, type LayerProps, PrimaryFit } from "../plot/marks.tsx";
import { formatPath, type Viewport } from "../plot/viewport.ts";
import type { Analysis } from "../state/analysis.ts";
import { addScaled, movePolar, toDegrees } from "../state/geometry.ts";
import { committedAnalysis } from "../state/store.ts";
import { type FigureProps, Panel } from "./figure.tsx";

/** In pixels, whatever the eigenvalue. */
const ARROW_LENGTH = 64;

/**
 * v₁ and v₂, for every figure that draws or prints them. Their sign is arbitrary, so it stays as it was at the
 * start of the gesture and they never flip.
 */
export function getEigenvectors({ line }: TotalFit): [Point, Point] {
  const previous = committedAnalysis.value.total.fit?.line ?? line;
  const sign = previous.a * line.a + previous.b * line.b < 0 ? -1 : 1;
  const [a, b] = addScaled([0, 0], [line.a, line.b], sign);
  return [
    [b, -a],
    [a, b],
  ];
}

/** Without a fit, the scatter is isotropic. */
function getEigenvalues({ total, moments }: Analysis): [number, number] {
  return total.fit ? [total.fit.eigenvalues[0], total.fit.error] : [moments.scatter.xx, moments.scatter.xx];
}

export function TotalLayers(props: LayerProps): JSX.Element {
  const { viewport, analysis } = props;
  const { fit } = analysis.total;
  return (
    <>
      <PrimaryFit {...props} method="total" />
      <g class="third">
        <Ellipse {...props} />
        {fit &&
          getEigenvectors(fit).map((vector, index) => (
            <Arrow viewport={viewport} start={fit.centroid} direction={vector} name={["v₁", "v₂"][index]} />
          ))}
      </g>
      <Centroid {...props} />
    </>
  );
}

function Ellipse({ viewport, analysis }: LayerProps): JSX.Element | null {
  const { centroid, n } = analysis.moments;
  if (!centroid) return null;
  // SVG does not draw an ellipse with a radius of 0.
  const [rx, ry] = getEigenvalues(analysis).map((value) =>
    Math.max(0.5, 2 * Math.sqrt(value / n) * viewport.pixelsPerUnit),
  );
  const angle = toDegrees(analysis.total.fit?.angle ?? 0);
  return (
    <ellipse
      rx={rx}
      ry={ry}
      transform={`translate(${viewport.x(centroid[0])} ${viewport.y(centroid[1])}) rotate(${-angle})`}
    />
  );
}

function Arrow(props: { viewport: Viewport; start: Point; direction: Point; name: string }): JSX.Element {
  const { viewport, start, direction, name } = props;
  const degrees = toDegrees(Math.atan2(direction[1], direction[0]));
  const movePixels = (from: Point, turn: number, pixels: number): Point =>
    movePolar(from, degrees + turn, pixels / viewport.pixelsPerUnit);
  const tip = movePixels(start, 0, Math.min(ARROW_LENGTH, viewport.height / 4.5));
  const head = [movePixels(tip, 155, 10), tip, movePixels(tip, -155, 10)];
  const [x, y] = movePixels(tip, -90, 20);
  return (
    <>
      <path class="line arrow" d={formatPath(viewport, [[start, tip], head])} />
      <text class="name vector" x={viewport.x(x)} y={viewport.y(y) + 4} text-anchor="middle">
        {name}
      </text>
    </>
  );
}

export function Eigenvectors({ analysis }: FigureProps): JSX.Element {
  const { xx, xy, yy } = analysis.moments.scatter;
  const [unitX, unitY] = analysis.frame.axisUnits;
  const { fit, failure } = analysis.total;
  const offDiagonal = formatQuantity(xy, unitX * unitY);
  const scatter = [
    [formatQuantity(xx, unitX ** 2), offDiagonal],
    [offDiagonal, formatQuantity(yy, unitY ** 2)],
  ];
  const eigenvalues = getEigenvalues(analysis).map(formatError);
  const vectors = (fit ? getEigenvectors(fit) : []).map((vector) => (
    <Matrix rows={vector.map((entry) => [formatFixed(entry)])} />
  ));
  return (
    <Panel title="The scatter matrix of your points">
      <div class="values">
        <span class="whole">
          <Value of={tex`A\T A`}>
            <Matrix rows={scatter} />
          </Value>
        </span>
        <Value of={tex`\lambda_1`}>{eigenvalues[0]}</Value>
        {fit && <Value of={tex`\mathbf v_1`}>{vectors[0]}</Value>}
        <span class="total">
          <Value of={tex`E = \lambda_2`}>{eigenvalues[1]}</Value>
        </span>
        {fit && (
          <span class="total">
            <Value of={tex`\mathbf v_2`}>{vectors[1]}</Value>
          </span>
        )}
      </div>
      {failure && <p class="note">{formatFailure(failure, analysis)}</p>}
    </Panel>
  );
}
