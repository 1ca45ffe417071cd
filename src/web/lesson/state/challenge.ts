// The state of chapter 1, in which the reader searches for the best line.
import { computed } from "@preact/signals";
import type { Analysis, Method } from "./analysis.ts";
import { settings } from "./store.ts";
import { createUserLine, type UserLine } from "./user-line.ts";

export const challengeMethod = computed((): Method => (settings.perpendicular.value ? "total" : "vertical"));

export function getUserLine(analysis: Analysis): UserLine {
  return createUserLine(analysis, challengeMethod.value, settings.ownAngle.value, settings.ownOffset.value);
}

/** Whether the stage must show nothing about the fitted lines. */
export const isAnswerHidden = computed(
  () => settings.chapter.value === "least-squares" && !settings.best.value,
);
