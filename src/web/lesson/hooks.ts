import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** An element's size in pixels. Drawing at that size keeps text and strokes the same on every screen. */
export function useSize(): [RefObject<HTMLDivElement | null>, Size | undefined] {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const measureElement = (): void => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measureElement);
    measureElement();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size?.width && size.height ? size : undefined];
}

/** Whether an element is within `rootMargin` of the viewport. */
export function useOnScreen(rootMargin = "0px"): [RefObject<HTMLDivElement | null>, boolean] {
  const ref = useRef<HTMLDivElement>(null);
  const [isOnScreen, setIsOnScreen] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setIsOnScreen(entries[entries.length - 1].isIntersecting),
      { rootMargin },
    );
    observer.observe(ref.current as HTMLDivElement);
    return () => observer.disconnect();
  }, [rootMargin]);
  return [ref, isOnScreen];
}
