// The notes on a job's fits: why one failed or a statistic is absent, and how each line was chosen.
import { formatList } from "../format/text.ts";
import { METHODS } from "../inference/methods.ts";
import { getNotes, type NoteFields, type NoteTopic } from "../inference/notes.ts";
import { getDifferenceFormat } from "../job/axis-values.ts";
import type { TableDescription } from "../job/description.ts";
import { getMethods, type Job } from "../job/job.ts";
import {
  type GroupOutcome,
  hasGroupLine,
  isFailure,
  type Outcome,
  type OutcomeStream,
} from "../job/outcome.ts";
import { isMethodComparison, isSlopeTest } from "../job/questions.ts";

export const NO_POINTS_NOTE = "No row holds a point.";
/** Each distinct note takes memory and a line of output. */
const MAX_NOTE_COUNT = 200;

export function describeCriteria(job: Job): string[] {
  return getMethods(job).map((method) => `${METHODS[method].title}: ${METHODS[method].criterion}.`);
}

export function collectFitNotes(outcome: Outcome): string[] {
  const collector = new NoteCollector(outcome);
  for (const group of outcome.groups) collector.addGroup(group);
  return collector.getNotes();
}

/** A note that several groups share is listed once. */
export class NoteList {
  private omittedCount = 0;
  private readonly groupNames = new Map<string, string[]>();

  addNote(note: string, groupName?: string): void {
    if (!this.groupNames.has(note) && this.groupNames.size >= MAX_NOTE_COUNT) {
      this.omittedCount++;
      return;
    }
    const names = this.groupNames.get(note) ?? [];
    if (groupName !== undefined) names.push(groupName);
    this.groupNames.set(note, names);
  }

  formatNotes(): string[] {
    const notes = [...this.groupNames].map(([note, names]) =>
      names.length > 0 ? `${note} (In ${formatList(names)}.)` : note,
    );
    if (this.omittedCount > 0) notes.push(`${this.omittedCount} more notes are listed only in the JSON.`);
    return notes;
  }
}

/** Collects the notes on lines, one group at a time. */
export class NoteCollector {
  hasLine = false;
  private groupCount = 0;
  private readonly outcome: Omit<OutcomeStream, "groups">;
  private readonly hiddenTopics: readonly NoteTopic[];
  private readonly notes = new NoteList();

  constructor(outcome: Omit<OutcomeStream, "groups">) {
    this.outcome = outcome;
    this.hiddenTopics = getHiddenTopics(outcome);
  }

  addGroup(group: GroupOutcome): GroupOutcome {
    this.groupCount++;
    this.hasLine ||= hasGroupLine(group);
    if (group.found?.lines.length === 0)
      this.notes.addNote("No line stands out from the scatter.", group.name);
    for (const fit of group.fits) {
      const texts = isFailure(fit) ? [`No line. ${fit.message}`] : this.selectNotes(fit);
      for (const text of texts) this.notes.addNote(`${fit.method}: ${text}`, group.name);
    }
    return group;
  }

  getNotes(): string[] {
    const { job, comparisons = [] } = this.outcome;
    if (this.groupCount === 0) return [NO_POINTS_NOTE];
    const notes = this.notes.formatNotes();
    if (isMethodComparison(job) && !getDifferenceFormat(this.outcome)) {
      notes.push("x and y are on different scales, so their agreement is not shown.");
    }
    return [
      ...notes,
      ...comparisons.flatMap(({ method, notes }) => notes.map((text) => `${method}: ${text}`)),
    ];
  }

  private selectNotes(report: NoteFields): string[] {
    if (report.notes.length === 0) return [];
    return getNotes(report).flatMap(({ topic, text }) => (this.hiddenTopics.includes(topic) ? [] : text));
  }
}

/** The topics of the statistics that the tables do not show. */
function getHiddenTopics({ job }: TableDescription): NoteTopic[] {
  const isComparison = isMethodComparison(job);
  const isHidden: Partial<Record<NoteTopic, boolean>> = {
    "slope-test": !isSlopeTest(job),
    agreement: !isComparison,
    "percent-agreement": !isComparison || job.errors !== "proportional",
    linearity: !isComparison,
  };
  return (Object.keys(isHidden) as NoteTopic[]).filter((topic) => isHidden[topic]);
}
