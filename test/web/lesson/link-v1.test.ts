import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeLink } from "../../../src/web/lesson/state/link.ts";
import { getPositions } from "../../../src/web/lesson/state/scene.ts";

// What release 0.1.0 opened for each link. Never regenerate this file.
const RECORDS = JSON.parse(readFileSync("test/fixtures/lesson-links-v1.json", "utf8"));

test.each(RECORDS)(
  "version 1 link %# opens its recorded scene",
  ({ link, points, noise, rotation, settings }) => {
    const state = decodeLink(link);
    expect(getPositions(state.scene)).toEqual(points);
    expect(state.scene).toMatchObject({ noise, rotation });
    expect(state.settings).toMatchObject(settings);
  },
);
