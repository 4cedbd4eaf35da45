import { type AgeExample, scoreAge, trainMinorDetector, type Unit } from "../../core/index.js";
import { mean } from "../../core/math/statistics.js";
import { runsOf } from "../../core/minors/examples.js";
import { byClass, measureAgeError } from "../../core/minors/odds.js";
import type { DataSet, RecordedPerson } from "../recordings/data-set.js";
import { type FlagShares, flagsOf, isMinorFlag, sharesOf } from "./age-flags.js";
import { FOLDS } from "./folds.js";
import { describeSpan, type EvaluationOptions } from "./options.js";
import { shareOf } from "./share.js";
import { loadSubjects } from "./subjects.js";
import type { ScoredTrial } from "./verify.js";

const ADULT_AGE = 18;

export interface MinorsSummary {
  pooledEer: number;
  pooledEerInterval: [low: number, high: number];
  minors: number;
  adults: number;
  minorTrials: number;
  adultTrials: number;
  flagsOfMinors: FlagShares;
  flagsOfAdults: FlagShares;
  /** Of the flags that were not unknown. Null if all were. */
  meanConfidence: number | null;
  rightFlags: number | null;
  /** On the other data set, by a detector that was trained on all of this one. */
  flagsElsewhere?: FlagShares;
}

interface Strokes {
  id: string;
  recordings: { name: string; strokes: Unit[] }[];
}

/** Trains a detector on each fold's background, and scores all recordings of the fold's people. */
export async function evaluateMinors(
  set: DataSet,
  options: EvaluationOptions,
  elsewhere?: DataSet,
): Promise<{ summary: MinorsSummary; trials: Omit<ScoredTrial, "abstained">[] }> {
  const { span, background, onProgress } = options;
  const people = await loadAgedStrokes(set, options);
  const detectors = Array.from({ length: FOLDS }, (_, fold) => {
    onProgress?.(`Fold ${fold + 1} of ${FOLDS}: training a minor detector`);
    const others = people.filter((person) => person.fold !== fold);
    return trainMinorDetector(others.slice(0, background)).bytes;
  });
  const tested = people
    .map(({ id, minor, fold, recordings }) => {
      const trials = recordings.flatMap(({ name, strokes }) =>
        runsOf(strokes, span.count).map((run) => ({
          owner: "",
          person: id,
          recording: name,
          start: run[0].start,
          score: scoreAge(detectors[fold], run),
        })),
      );
      const flags = recordings.map(({ strokes }) => flagsOf(detectors[fold], strokes, span.count));
      return { minor, trials, scores: trials.map(({ score }) => score), flags };
    })
    .filter(({ trials }) => trials.length > 0);
  const [minors, adults] = byClass(tested);
  if (minors.length === 0 || adults.length === 0) {
    throw new Error(`it takes a minor and an adult with ${describeSpan(span)} in one recording`);
  }

  const { eer, eerInterval } = measureAgeError(tested);
  const raised = tested.flatMap(({ minor, flags }) =>
    flags.flat().flatMap(({ flag, confidence }) => {
      return confidence === null ? [] : [{ confidence, isRight: minor === isMinorFlag(flag) }];
    }),
  );
  const summary: MinorsSummary = {
    pooledEer: eer,
    pooledEerInterval: eerInterval,
    minors: minors.length,
    adults: adults.length,
    minorTrials: minors.flatMap(({ trials }) => trials).length,
    adultTrials: adults.flatMap(({ trials }) => trials).length,
    flagsOfMinors: sharesOf(minors.flatMap(({ flags }) => flags)),
    flagsOfAdults: sharesOf(adults.flatMap(({ flags }) => flags)),
    meanConfidence: raised.length > 0 ? mean(raised.map(({ confidence }) => confidence)) : null,
    rightFlags: raised.length > 0 ? shareOf(raised, ({ isRight }) => isRight) : null,
  };
  if (elsewhere) summary.flagsElsewhere = await carryTo(elsewhere, people, options);
  return { summary, trials: tested.flatMap(({ trials }) => trials) };
}

/** The people whose age is known, with their fold. */
export async function loadAgedStrokes(set: DataSet, options: EvaluationOptions) {
  if (options.span.unit !== "strokes") {
    throw new Error(`minors are told by their strokes, not by ${describeSpan(options.span)}`);
  }
  if (!set.people.some(ageOf)) throw new Error("recordings.csv gives nobody's age");
  return (await loadStrokes(set, options)).flatMap((person, index) => {
    const known = ageOf(set.people[index]);
    const units = person.recordings.flatMap(({ strokes }) => strokes);
    return known ? [{ ...person, ...known, units, fold: index % FOLDS }] : [];
  });
}

async function carryTo(set: DataSet, examples: AgeExample[], options: EvaluationOptions) {
  const { bytes } = trainMinorDetector(examples);
  const recordings = (await loadStrokes(set, options)).flatMap((person) => person.recordings);
  return sharesOf(recordings.map(({ strokes }) => flagsOf(bytes, strokes, options.span.count)));
}

async function loadStrokes(set: DataSet, options: EvaluationOptions): Promise<Strokes[]> {
  const subjects = await loadSubjects(set, { ...options, signals: ["touch"] });
  return subjects.map(({ id, recordings }) => ({
    id,
    recordings: recordings.map(({ name, units }) => ({ name, strokes: units() })),
  }));
}

/** The first age that a person's recordings give. */
function ageOf({ recordings }: RecordedPerson): Pick<AgeExample, "minor" | "age"> | null {
  const age = recordings.find((recording) => recording.age !== null)?.age ?? null;
  if (typeof age === "number") return { minor: age < ADULT_AGE, age };
  return age && { minor: age === "minor", age: null };
}
