// Copies links and embed code.
import { showNotice } from "../notice.tsx";
import { encodeLink } from "../state/link.ts";
import { FIGURE_CHAPTERS, type FigureName } from "../state/settings.ts";
import { lessonState } from "../state/store.ts";

const EMBED_HEIGHT = 560;
const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/** The URL of the current scene, in the whole lesson or in the figure `embed` alone. */
export function getShareUrl(embed?: FigureName): string {
  const state = lessonState.value;
  const chapter = (embed && FIGURE_CHAPTERS[embed]) ?? state.settings.chapter;
  return new URL(
    `#${encodeLink({ ...state, settings: { ...state.settings, chapter } }, embed)}`,
    location.href,
  ).href;
}

export function copyLink(): Promise<void> {
  return copyText("link", getShareUrl());
}

export function copyEmbedCode(figure: FigureName, title: string): Promise<void> {
  const frame = document.createElement("iframe");
  const attributes = {
    title,
    width: "100%",
    height: EMBED_HEIGHT,
    style: "border: 0",
    allow: "clipboard-write",
  };
  for (const [name, value] of Object.entries({ src: getShareUrl(figure), ...attributes })) {
    frame.setAttribute(name, String(value));
  }
  return copyText("embed code", frame.outerHTML);
}

async function copyText(noun: string, text: string): Promise<void> {
  const isLocal = location.protocol === "file:" || LOOPBACK_HOSTS.includes(location.hostname);
  const caveat = isLocal ? " It works only on this computer until the lesson is on a web server." : "";
  try {
    await navigator.clipboard.writeText(text);
    showNotice({ text: `Copied the ${noun}.${caveat}` });
  } catch {
    showNotice({
      text: `The clipboard is not available. Copy the ${noun} from here.`,
      isError: true,
      copyText: text,
    });
  }
}
