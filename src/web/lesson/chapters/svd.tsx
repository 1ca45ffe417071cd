// The total fit's normal as an eigenvector and as a singular vector.
import type { JSX } from "preact";
import { solveHomogeneous, type TotalFit } from "../../../index.ts";
import { tex } from "../controls.tsx";
import { formatFailure, formatQuantity } from "../format.ts";
import { type Analysis, tryFit } from "../state/analysis.ts";
import { subtractPoints } from "../state/geometry.ts";
import { type FigureProps, Panel } from "./figure.tsx";
import { getEigenvectors } from "./total.tsx";

const DIGITS = 9;

export function SvdComparison({ analysis }: FigureProps): JSX.Element {
  const { fit, failure } = analysis.total;
  return (
    <Panel title="One normal, two computations">
      {failure ? (
        <p class="note">{formatFailure(failure, analysis)}</p>
      ) : (
        <NormalTable fit={fit} analysis={analysis} />
      )}
    </Panel>
  );
}

function NormalTable({ fit, analysis }: FigureProps & { fit: TotalFit }): JSX.Element {
  const columns = [[...getEigenvectors(fit)[1], fit.error], solveBySvd(fit, analysis)];
  const scales = [1, 1, Math.min(...analysis.frame.axisUnits) ** 2];
  return (
    <table class="typeset">
      <thead>
        <tr>
          <td />
          <th scope="col">Eigenvector of {tex`A\T A`}</th>
          <th scope="col">Singular vector of {tex`A`}</th>
        </tr>
      </thead>
      <tbody>
        {["a", "b", "E"].map((name, i) => (
          <tr>
            <th scope="row">{name}</th>
            {columns.map((values) => (
              <td>{values ? formatQuantity(values[i], scales[i], DIGITS) : "not unique"}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** a, b and σ₂², with the sign of the eigenvector. */
function solveBySvd(fit: TotalFit, { points }: Analysis): number[] | undefined {
  const solution = tryFit(() =>
    solveHomogeneous(points.map((point) => subtractPoints(point, fit.centroid))),
  ).fit;
  if (!solution) return undefined;
  const [a, b] = solution.x;
  const [, normal] = getEigenvectors(fit);
  const sign = Math.sign(a * normal[0] + b * normal[1]);
  return [sign * a, sign * b, solution.error];
}
