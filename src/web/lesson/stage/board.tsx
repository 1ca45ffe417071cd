// The layout that the line plot and the homography share. On a small screen, secondary controls are in a drawer.
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { EMBEDDED_FIGURE, IS_OFFLINE, isCompact } from "../browser/environment.ts";
import { copyEmbedCode, copyLink, getShareUrl } from "../browser/share.ts";
import { Button } from "../controls.tsx";
import { focusSelectedHandle } from "../plot/handles.tsx";
import type { PointEditor } from "../state/editor.ts";
import {
  canUndo,
  findItemIndex,
  items,
  resetStage,
  selectedId,
  selectItem,
  undoLastEdit,
} from "../state/store.ts";

interface BoardProps {
  readonly kind: "points" | "matches";
  readonly editor: PointEditor;
  readonly presets: ComponentChildren;
  readonly readouts: ComponentChildren;
  readonly plot: ComponentChildren;
  readonly sliders: ComponentChildren;
  readonly secondarySlider?: ComponentChildren;
  readonly shareButtons?: ComponentChildren;
  readonly bars: ComponentChildren;
}

export const isDrawerOpen = signal(false);
/** On a phone in portrait, the reader may hide the stage to make room for the text. */
export const isStageHidden = signal(false);

export function Board(props: BoardProps): JSX.Element {
  const { kind, editor, readouts, plot, sliders, secondarySlider, bars } = props;
  const presets = <div class="presets">{props.presets}</div>;
  const shareButtons = <ShareButtons>{props.shareButtons}</ShareButtons>;
  const isWide = !isCompact.value;
  return (
    <>
      {isWide && presets}
      <div class={`board card ${kind} ${isWide ? "wide" : "compact"}`}>
        <div class="readouts">{readouts}</div>
        {plot}
        <div class="sliders">
          {sliders}
          {isWide && secondarySlider}
        </div>
        <div class="toolbar">
          {isWide && <Hint editor={editor} />}
          <PrimaryButtons editor={editor} />
          {isWide ? <SecondaryButtons editor={editor} /> : <DrawerButtons />}
        </div>
        {isWide && bars}
      </div>
      {isWide && shareButtons}
      {!isWide && isDrawerOpen.value && (
        <div class={`drawer card ${kind}`} ref={scrollIntoView}>
          {presets}
          <div class="toolbar">
            {secondarySlider}
            <SecondaryButtons editor={editor} />
          </div>
          {bars}
          {shareButtons}
          <Hint editor={editor} />
        </div>
      )}
    </>
  );
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function Hint({ editor: { noun, maxCount } }: { editor: PointEditor }): JSX.Element {
  const isFull = items.value.length >= maxCount;
  return (
    <p class="hint">
      <span class="pointer-hint">
        {isFull ? `The limit of ${maxCount} is reached.` : `Click or tap to add a ${noun}.`} Drag one to move
        it.
      </span>
      <span class="keyboard-hint">Arrow keys move it. N and P go to the next and previous.</span>
    </p>
  );
}

function PrimaryButtons({ editor }: { editor: PointEditor }): JSX.Element {
  const id = selectedId.value;
  const removeSelected = (): void => {
    if (id !== undefined) editor.removeItem(id);
    selectItem(undefined);
  };
  return (
    <>
      <Button isDisabled={!canUndo.value} onClick={undoLastEdit}>
        Undo
      </Button>
      <Button
        aria-label={`Delete ${editor.noun}`}
        isDisabled={findItemIndex(id) < 0}
        onClick={removeSelected}
      >
        Delete
      </Button>
      <Button onClick={copyLink}>Copy link</Button>
    </>
  );
}

function SecondaryButtons({ editor }: { editor: PointEditor }): JSX.Element {
  const addAndFocus = (): void => {
    editor.addItem(editor.getDefaultPosition());
    focusSelectedHandle(document.body);
  };
  return (
    <>
      <Button isDisabled={items.value.length >= editor.maxCount} onClick={addAndFocus}>
        Add {editor.noun}
      </Button>
      <Button onClick={resetStage}>Reset</Button>
    </>
  );
}

function ShareButtons({ children }: { children: ComponentChildren }): JSX.Element {
  const copyCode = (): Promise<void> => copyEmbedCode("plot", "Vertical and total least squares");
  return (
    <div class="share">
      {EMBEDDED_FIGURE ? (
        <Button onClick={() => open(getShareUrl(), "_blank", "noopener")}>Open the whole lesson</Button>
      ) : (
        <>
          {children}
          {!IS_OFFLINE && (
            <a class="button" href="orthofit-lesson.html" download>
              Download the lesson
            </a>
          )}
          <Button onClick={copyCode}>Copy embed code</Button>
        </>
      )}
    </div>
  );
}

function DrawerButtons(): JSX.Element {
  const toggleDrawer = (): void => {
    isDrawerOpen.value = !isDrawerOpen.value;
  };
  const hideStage = (): void => {
    isDrawerOpen.value = false;
    isStageHidden.value = true;
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>(".show-stage")?.focus({ preventScroll: true }),
    );
  };
  return (
    <>
      <Button aria-expanded={isDrawerOpen.value} onClick={toggleDrawer}>
        More
      </Button>
      {!EMBEDDED_FIGURE && (
        <Button class="hide-stage" onClick={hideStage}>
          Hide plot
        </Button>
      )}
    </>
  );
}
