// The controls and typeset values that the stage and the figures share.
import type { ComponentChildren, JSX } from "preact";
import type { Scene } from "./state/scene.ts";
import { RANGES, type Range, type RangeName, type SwitchName } from "./state/settings.ts";
import { loadScene, settings } from "./state/store.ts";

interface SliderProps {
  readonly label: string;
  readonly range: Range;
  readonly value: number;
  readonly formatValue: (value: number) => string;
  readonly onInput: (value: number) => void;
}

export function Slider({ label, range, value, formatValue, onInput }: SliderProps): JSX.Element {
  const text = formatValue(value);
  return (
    <div class="slider">
      <span aria-hidden="true">{label}</span>
      <span class="number" aria-hidden="true">
        {text}
      </span>
      <input
        type="range"
        {...range}
        value={value}
        aria-label={label}
        aria-valuetext={text}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function SettingSlider(
  props: { name: RangeName; range?: Range } & Pick<SliderProps, "label" | "formatValue">,
): JSX.Element {
  const setting = settings[props.name];
  const onInput = (value: number): void => {
    setting.value = value;
  };
  return <Slider range={RANGES[props.name]} {...props} value={setting.value} onInput={onInput} />;
}

interface SwitchProps {
  readonly isOn: boolean;
  readonly onChange: (isOn: boolean) => void;
  readonly children: ComponentChildren;
}

export function Switch({ isOn, onChange, children }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      {/* biome-ignore lint/a11y/useAriaPropsForRole: a native checkbox reports its own state. */}
      <input type="checkbox" role="switch" checked={isOn} onChange={() => onChange(!isOn)} />
      {children}
    </label>
  );
}

export function SettingSwitch({ name, children }: { name: SwitchName; children: string }): JSX.Element {
  const onChange = (isOn: boolean): void => {
    settings[name].value = isOn;
  };
  return (
    <Switch isOn={settings[name].value} onChange={onChange}>
      {children}
    </Switch>
  );
}

type ButtonProps = JSX.IntrinsicElements["button"] & {
  readonly isDisabled?: boolean;
  readonly onClick: () => void;
};

/** Uses `aria-disabled`, because an element with `disabled` loses the focus. */
export function Button({ isDisabled, onClick, ...attributes }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      {...attributes}
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    />
  );
}

export function LoadButton({ scene, children }: { scene: Scene; children: string }): JSX.Element {
  return <Button onClick={() => loadScene(scene)}>{children}</Button>;
}

/** A formula. The build replaces the TeX with its typeset HTML: see scripts/lesson-text.ts. */
export function tex([html]: readonly string[]): JSX.Element {
  return <span dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Matrix({ rows }: { rows: readonly (readonly string[])[] }): JSX.Element {
  return (
    <span class="matrix" style={{ "--columns": rows[0].length }}>
      {rows.flat().map((cell) => (
        <span>{cell} </span>
      ))}
    </span>
  );
}

/** "name = value", typeset like the formulas around it. */
export function Value({ of, children }: { of: JSX.Element; children: ComponentChildren }): JSX.Element {
  return (
    <span class="value">
      {of} <span>=</span> <span>{children}</span>
    </span>
  );
}
