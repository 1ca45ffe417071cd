// Components whose code is loaded when they are first rendered.
import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useOnScreen } from "./hooks.ts";

/** Loading starts this far from the viewport, so that a reader seldom waits. */
const PRELOAD_MARGIN = "150% 0px";

function createLoader<Props>(loadComponent: () => Promise<ComponentType<Props>>) {
  const component = signal<ComponentType<Props>>();
  const hasFailed = signal(false);
  let hasStarted = false;
  const startLoading = (): void => {
    if (hasStarted) return;
    hasStarted = true;
    loadComponent().then(
      (loaded) => {
        component.value = loaded;
      },
      () => {
        hasFailed.value = true;
      },
    );
  };
  return { component, hasFailed, startLoading };
}

/** Shows a placeholder while loading, and a message if loading fails. */
export function createLazyComponent<Props extends object>(
  loadComponent: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const { component, hasFailed, startLoading } = createLoader(loadComponent);
  function Placeholder(): JSX.Element {
    const [ref, isNearScreen] = useOnScreen(PRELOAD_MARGIN);
    if (isNearScreen) startLoading();
    return (
      <div class="placeholder card" ref={ref}>
        {hasFailed.value ? <LoadFailure /> : <p>Loading…</p>}
      </div>
    );
  }
  return (props) => (component.value ? <component.value {...props} /> : <Placeholder />);
}

/** For layers of the plot, which have no room for a message. Their chapter's figure shows it. */
export function createLazyLayers<Props extends object>(
  loadComponent: () => Promise<ComponentType<Props>>,
  Fallback: ComponentType<Props>,
): ComponentType<Props> {
  const { component, startLoading } = createLoader(loadComponent);
  return (props) => {
    startLoading();
    const Layers = component.value ?? Fallback;
    return <Layers {...props} />;
  };
}

/** Browsers cache a failed import, so only a reload retries it. */
export function LoadFailure(): JSX.Element {
  return (
    <>
      <p role="alert">This part of the lesson could not be loaded. Your points are kept if you reload.</p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </>
  );
}
