// Keeps steps in session storage, which belongs to one tab and ends with it.
import type { Step } from "../model/history.ts";
import type { Source } from "../model/project.ts";
import { fromProjectJson, type ProjectJson, toProjectJson } from "./project-json.ts";

interface StoredStep {
  readonly action: string;
  readonly sourceId?: string;
  readonly project?: ProjectJson;
}

const STEPS_KEY = "orthofit.workbench.steps";
const SOURCE_PREFIX = "orthofit.workbench.source.";
/** Browsers allow 5 MiB characters in all. */
const MAX_ENCODED_LENGTH = 5e6;
/** Measurements compress about threefold, so a larger source is not worth the attempt. */
const MAX_SOURCE_BYTES = 25e6;

/** Each source as gzip in base64, or null if it is too large. */
const encodedSources = new WeakMap<Blob, string | null>();
/** What this page last read or wrote under `STEPS_KEY`. */
let knownJson: string | null = null;

/** Must complete before `writeSteps` can store `source`. */
export async function encodeSource({ blob }: Source): Promise<void> {
  if (encodedSources.has(blob)) return;
  if (blob.size > MAX_SOURCE_BYTES) return;
  const compressed = await transformBlob(blob, new CompressionStream("gzip"));
  const encoded = (await compressed.bytes()).toBase64();
  encodedSources.set(blob, encoded.length <= MAX_ENCODED_LENGTH ? encoded : null);
}

/**
 * Stores as many of the last steps as fit, and returns them. A step whose source alone exceeds the
 * quota is omitted, so that it does not displace the others.
 */
export function writeSteps(steps: readonly Step[]): Step[] {
  const storable = steps.filter(({ project }) => !project || encodedSources.get(project.source.blob));
  for (let start = 0; start <= storable.length; start++) {
    try {
      replaceSteps(storable.slice(start));
      return storable.slice(start);
    } catch (error) {
      // The storage is full or disabled.
      if (!(error instanceof DOMException)) throw error;
    }
  }
  return [];
}

/** Rejects if the storage is disabled or its content is invalid. */
export async function readSteps(): Promise<Step[]> {
  knownJson = sessionStorage.getItem(STEPS_KEY);
  const stored: StoredStep[] = JSON.parse(knownJson ?? "[]");
  return Promise.all(stored.map(restoreStep));
}

/** Whether another page of this tab has stored steps since this one did. */
export function hasExternalChange(): boolean {
  return knownJson !== null && sessionStorage.getItem(STEPS_KEY) !== knownJson;
}

function replaceSteps(steps: readonly Step[]): void {
  const sources = new Map<string, string>();
  for (const { project } of steps) {
    if (project)
      sources.set(SOURCE_PREFIX + project.source.id, encodedSources.get(project.source.blob) ?? "");
  }
  const storedKeys = Object.keys(sessionStorage).filter((key) => key.startsWith(SOURCE_PREFIX));
  for (const key of storedKeys) if (!sources.has(key)) sessionStorage.removeItem(key);
  for (const [key, encoded] of sources) if (!storedKeys.includes(key)) sessionStorage.setItem(key, encoded);
  const json = JSON.stringify(
    steps.map(
      ({ action, project }): StoredStep => ({
        action,
        sourceId: project?.source.id,
        project: project && toProjectJson(project),
      }),
    ),
  );
  sessionStorage.setItem(STEPS_KEY, json);
  knownJson = json;
}

async function restoreStep({ action, sourceId, project }: StoredStep): Promise<Step> {
  if (!project || sourceId === undefined) return { action };
  const encoded = sessionStorage.getItem(SOURCE_PREFIX + sourceId) ?? "";
  const blob = await transformBlob(
    new Blob([Uint8Array.fromBase64(encoded)]),
    new DecompressionStream("gzip"),
  );
  encodedSources.set(blob, encoded);
  return { action, project: fromProjectJson(project, sourceId, blob) };
}

function transformBlob(blob: Blob, transform: CompressionStream | DecompressionStream): Promise<Blob> {
  return new Response(blob.stream().pipeThrough(transform)).blob();
}
