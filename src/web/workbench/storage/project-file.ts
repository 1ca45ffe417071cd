// The project file: a ZIP archive of a JSON manifest and the unchanged source.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Project, Source } from "../model/project.ts";
import { createDamageError, fromProjectJson, toProjectJson } from "./project-json.ts";

const MANIFEST_PATH = "orthofit-project.json";
const SOURCE_DIRECTORY = "source/";
/** Where a ZIP archive has the name of its first entry. */
const FIRST_NAME_OFFSET = 30;

export async function writeProjectFile(project: Project): Promise<Blob> {
  const { name, blob } = project.source;
  const entries = {
    [MANIFEST_PATH]: strToU8(`${JSON.stringify(toProjectJson(project), null, 2)}\n`),
    [SOURCE_DIRECTORY + name.replace(/[/\\]/g, "_")]: await blob.bytes(),
  };
  // Higher levels take several times longer on a large table, for a tenth less size.
  return new Blob([new Uint8Array(zipSync(entries, { level: 1 }))], { type: "application/octet-stream" });
}

/** Returns undefined if `file` is not a project file. Throws an `InputError` if it is an invalid one. */
export async function readProjectFile({ id, name, blob }: Source): Promise<Project | undefined> {
  const firstName = await blob.slice(FIRST_NAME_OFFSET, FIRST_NAME_OFFSET + MANIFEST_PATH.length).text();
  if (firstName !== MANIFEST_PATH && !/\.orthofit$/i.test(name)) return undefined;
  const bytes = await blob.bytes();
  const entries = readPart("ZIP archive", () => unzipSync(bytes));
  const manifest = readPart(MANIFEST_PATH, () => JSON.parse(strFromU8(entries[MANIFEST_PATH])));
  const sourcePath = Object.keys(entries).find(
    (path) => path.startsWith(SOURCE_DIRECTORY) && path !== SOURCE_DIRECTORY,
  );
  const project = fromProjectJson(
    manifest,
    id,
    new Blob(sourcePath ? [new Uint8Array(entries[sourcePath])] : []),
  );
  // After the manifest, so that a later format is reported as such.
  if (sourcePath === undefined) throw createDamageError(SOURCE_DIRECTORY);
  return project;
}

function readPart<Value>(part: string, read: () => Value): Value {
  try {
    return read();
  } catch {
    throw createDamageError(part);
  }
}
