import type { ComponentChildren, JSX } from "preact";
import type { LeastSquaresFit } from "../../../index.ts";
import { Switch } from "../controls.tsx";
import { formatAngle, formatError, formatFailure, formatFitEquation } from "../format.ts";
import type { Method } from "../state/analysis.ts";
import { isAnswerHidden } from "../state/challenge.ts";
import { analysis, isGestureActive, settings } from "../state/store.ts";

interface ReadoutProps {
  readonly method: Method;
  readonly title: string;
  readonly control?: ComponentChildren;
  readonly children: ComponentChildren;
}

const TITLES = { vertical: "Vertical least squares", total: "Total least squares" };

export function Readout({ method, title, control, children }: ReadoutProps): JSX.Element {
  return (
    <section class={`readout ${method}`} aria-label={title}>
      <header>
        <span>{title}</span>
        {control}
      </header>
      {/* A screen reader speaks the result once, when the gesture ends. */}
      <div aria-live="polite" aria-atomic="true" aria-busy={isGestureActive.value}>
        {children}
      </div>
    </section>
  );
}

export function FitReadout({ method }: { method: Method }): JSX.Element {
  const { fit, failure } = analysis.value[method];
  const setVisible = (isOn: boolean): void => {
    settings[method].value = isOn;
    if (isAnswerHidden.value) settings.best.value = true;
  };
  const control = (
    <Switch isOn={settings[method].value && !isAnswerHidden.value} onChange={setVisible}>
      <span class="visually-hidden">Show the {method} fit</span>
    </Switch>
  );
  return (
    <Readout method={method} title={TITLES[method]} control={control}>
      {failure && <p class="reason">{formatFailure(failure, analysis.value)}</p>}
      {fit &&
        (isAnswerHidden.value ? (
          <p class="reason note">Hidden until you reveal it.</p>
        ) : (
          <Result fit={fit} />
        ))}
    </Readout>
  );
}

function Result({ fit }: { fit: LeastSquaresFit }): JSX.Element {
  const equation = formatFitEquation(fit, analysis.value);
  return (
    <>
      <p class="equation" style={{ "--length": equation.length }}>
        {equation.split(/([xy])/).map((part, i) => (i % 2 ? <i>{part}</i> : part))}{" "}
      </p>
      <p class="facts">
        <span>angle {formatAngle(fit)} </span>
        <span>E = {formatError(fit.error)}</span>
      </p>
    </>
  );
}
