// A note says why a statistic is absent, or how to read it. Its code lets an interface select notes by topic.

export type NoteTopic =
  | "intervals"
  | "correlation"
  | "slope-test"
  | "predictions"
  | "inverse-predictions"
  | "agreement"
  | "percent-agreement"
  | "linearity"
  | "dispersion"
  | "comparison";

const NOTE_TOPICS = {
  "no-intervals": "intervals",
  "no-intercept-interval": "intervals",
  "widened-intercept-interval": "intervals",
  "unequal-scatter": "intervals",
  "moments-only": "intervals",
  "weak-correlation": "intervals",
  overdispersion: "intervals",
  overflow: "intervals",
  "no-correlation": "correlation",
  "no-slope-test": "slope-test",
  "no-predictions": "predictions",
  "no-prediction-interval": "predictions",
  "no-percent-bias": "agreement",
  "no-inverse-predictions": "inverse-predictions",
  "no-inverse-interval": "inverse-predictions",
  "weights-suggested": "inverse-predictions",
  extrapolation: "inverse-predictions",

  "no-percent-agreement": "percent-agreement",
  "no-linearity-test": "linearity",
  nonlinearity: "linearity",
  "no-dispersion": "dispersion",
  "group-omitted": "comparison",
  "no-comparison": "comparison",
  "wald-comparison": "comparison",
  "unequal-slopes": "comparison",
} as const satisfies Record<string, NoteTopic>;

export type NoteCode = keyof typeof NOTE_TOPICS;

export interface Note {
  readonly code: NoteCode;
  readonly text: string;
}

export interface NoteFields {
  /** Sentences for the reader: why a statistic is absent, or how to read it. */
  readonly notes: readonly string[];
  /** The kind of each of `notes`, for programs. */
  readonly noteCodes: readonly NoteCode[];
}

export function getNotes({ notes, noteCodes }: NoteFields): (Note & { readonly topic: NoteTopic })[] {
  return noteCodes.map((code, i) => ({ code, topic: NOTE_TOPICS[code], text: notes[i] }));
}

export function toNoteFields(notes: readonly Note[]): NoteFields {
  return { notes: notes.map(({ text }) => text), noteCodes: notes.map(({ code }) => code) };
}

export function createNote(code: NoteCode, text: string): Note {
  return { code, text };
}
