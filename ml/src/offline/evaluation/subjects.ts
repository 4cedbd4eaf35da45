import {
  cutIntoBatches,
  type KeyEntry,
  type Samples,
  type Signal,
  sliceSamples,
  type TimeSpan,
} from "@stillme/schema";
import { groupBy } from "../../core/group-by.js";
import { extractStream, type Family, type Unit } from "../../core/index.js";
import { mode } from "../../core/math/statistics.js";
import type { DataSet } from "../recordings/data-set.js";
import type { Role } from "../recordings/manifest.js";
import { type Recording, readRecording } from "../recordings/recording.js";
import { asFromBrowser } from "./clients.js";
import { checkActivities, type EvaluationOptions, labelsOf, SPANS, type Span } from "./options.js";
import { cutIntoTrials, endsWithin, extentOf } from "./trials.js";

/** The longest batch that the server takes. */
const BATCH_MS = 60_000;

/** Samples, as the units of the chosen signals. */
export interface Stream {
  /** The span of all its rows, if it has any. */
  extent: TimeSpan[];
  /** The units of all its rows, extracted once. */
  units(): Unit[];
  /** The windows of this span's rows alone, and the strokes, entries and readings that end in it. */
  unitsWithin(span: TimeSpan): Unit[];
  /** A stream that holds this span and nothing else. */
  part(span: TimeSpan): Stream;
}

/** A recording with its labels gone: they have chosen its stretches, and do nothing else. */
export interface SubjectRecording extends Stream {
  name: string;
  role: Role;
  /** Both empty in an enroll recording. */
  stretches: TimeSpan[];
  trials: TimeSpan[];
}

export interface Subject {
  id: string;
  recordings: SubjectRecording[];
}

/** Reads a data set as the chosen client would have sent it, and cuts the test recordings. */
export async function loadSubjects(set: DataSet, options: EvaluationOptions): Promise<Subject[]> {
  const { family, span, activities, signals = family.inputs } = options;
  const unread = signals.find((signal) => !family.inputs.includes(signal));
  if (unread) {
    throw new Error(`the ${family.name} family reads ${family.inputs.join(", ")}, not ${unread}`);
  }
  const labels = activities ? new Set(activities.flatMap(labelsOf)) : null;
  const testLabels = new Set<string>();
  const subjects: Subject[] = [];
  let hasSamples = false;
  options.onProgress?.(`Reading the recordings of ${set.people.length} people`);
  for (const person of set.people) {
    const read: Recording[] = [];
    for (const info of person.recordings) read.push(await readRecording(info));
    const isUsual = usualEntries(read.flatMap(({ samples }) => samples.keys ?? []));
    const recordings = person.recordings.map(({ name, role }, index): SubjectRecording => {
      const recording = read[index];
      const { samples: all } = recording;
      const samples = options.client === "web" ? asFromBrowser(all) : all;
      hasSamples ||= signals.some((signal) => samples[signal]);
      const stream = streamOf(samples, family, signals);
      if (role === "enroll") return { name, role, stretches: [], trials: [], ...stream };
      for (const label of recording.activities ?? []) testLabels.add(label);
      return { name, role, ...cutIntoTrials(recording, { span, labels, isUsual }), ...stream };
    });
    subjects.push({ id: person.id, recordings });
  }
  if (!hasSamples) throw new Error(`the data set has no ${signals.join(" or ")} samples`);
  if (activities) checkActivities(activities, testLabels);
  return subjects;
}

/** The usual span of the first of the chosen signals that the data set's first person has. */
export async function defaultSpan(
  { people }: DataSet,
  { family, signals = family.inputs }: Pick<EvaluationOptions, "family" | "signals">,
): Promise<Span> {
  const found = new Set<Signal>();
  for (const info of people[0].recordings) {
    const stream = streamOf((await readRecording(info)).samples, family, signals);
    for (const { signal } of stream.units()) found.add(signal);
    if (found.has("motion")) break;
  }
  return SPANS[family.inputs.find((signal) => found.has(signal)) ?? signals[0]];
}

function streamOf(samples: Samples, family: Family, signals: readonly Signal[]): Stream {
  // Units are chosen, and not samples: the motion around a stroke or a key is part of it.
  const extract = (part: Samples) =>
    extractStream(family, cutIntoBatches(part, BATCH_MS)).filter(({ signal }) =>
      signals.includes(signal),
    );
  const hasEvents = signals.some((signal) => signal !== "motion" && samples[signal]);
  let extracted: Unit[] | undefined;
  const units = () => (extracted ??= extract(samples));
  return {
    extent: extentOf(samples),
    units,
    unitsWithin: (span) => [
      ...(signals.includes("motion")
        ? extract(sliceSamples({ motion: samples.motion }, span))
        : []),
      ...(hasEvents ? units() : []).filter((u) => u.signal !== "motion" && endsWithin(u, span)),
    ],
    part: (span) => streamOf(sliceSamples(samples, span), family, signals),
  };
}

function usualEntries(entries: KeyEntry[]): (entry: KeyEntry) => boolean {
  const byField = [...groupBy(entries, ({ field }) => field)];
  const usual = new Map(byField.map(([field, all]) => [field, mode(all.map(({ t }) => t.length))]));
  return ({ field, fixed, t }) => !fixed || t.length === usual.get(field);
}
