import { type Samples, type Signal, sliceSamples, type TimeSpan } from "@stillme/schema";
import { extractStream, type Unit } from "../../core/index.js";
import type { DataSet } from "../recordings/data-set.js";
import type { Role } from "../recordings/manifest.js";
import { readRecording } from "../recordings/recording.js";
import { asFromBrowser } from "./clients.js";
import { checkActivities, type EvaluationOptions, labelsOf } from "./options.js";
import { cutIntoSpans, findStretches } from "./spans.js";

/** A recording with its labels gone: they have chosen its stretches, and do nothing else. */
export interface SubjectRecording {
  name: string;
  role: Role;
  /** Both empty in an enroll recording. */
  stretches: TimeSpan[];
  trials: TimeSpan[];
  /** The units of all its rows, extracted once. */
  units(): Unit[];
  /** The units of a stream that holds this span and nothing else. */
  unitsWithin(span: TimeSpan): Unit[];
}

export interface Subject {
  id: string;
  recordings: SubjectRecording[];
}

/** Reads a data set as the chosen client would have sent it, and cuts the test recordings. */
export async function loadSubjects(set: DataSet, options: EvaluationOptions): Promise<Subject[]> {
  const { family, spanMs, activities, signals = family.inputs } = options;
  const unread = signals.find((signal) => !family.inputs.includes(signal));
  if (unread) {
    throw new Error(`the ${family.name} family reads ${family.inputs.join(", ")}, not ${unread}`);
  }
  const chosenLabels = activities ? new Set(activities.flatMap(labelsOf)) : null;
  const testLabels = new Set<string>();
  const subjects: Subject[] = [];
  let hasSamples = false;
  options.onProgress?.(`Reading the recordings of ${set.people.length} people`);
  for (const person of set.people) {
    const recordings: SubjectRecording[] = [];
    for (const info of person.recordings) {
      const recording = await readRecording(info);
      const isTest = info.role === "test";
      if (isTest) for (const label of recording.activities ?? []) testLabels.add(label);
      const stretches = isTest ? findStretches(recording, chosenLabels, spanMs) : [];
      const kept = onlySignals(recording.samples, signals);
      const samples = options.client === "web" ? asFromBrowser(kept) : kept;
      hasSamples ||= Object.keys(samples).length > 0;
      let units: Unit[] | undefined;
      recordings.push({
        name: info.name,
        role: info.role,
        stretches,
        trials: stretches.flatMap((stretch) => cutIntoSpans(stretch, spanMs)),
        units: () => (units ??= extractStream(family, [samples])),
        unitsWithin: (span) => extractStream(family, [sliceSamples(samples, span)]),
      });
    }
    subjects.push({ id: person.id, recordings });
  }
  if (!hasSamples) throw new Error(`the data set has no ${signals.join(" or ")} samples`);
  if (activities) checkActivities(activities, testLabels);
  return subjects;
}

function onlySignals(samples: Samples, signals: readonly Signal[]): Samples {
  return Object.fromEntries(signals.filter((s) => samples[s]).map((s) => [s, samples[s]]));
}
