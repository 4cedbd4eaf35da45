import { describeSpan, type EvaluationOptions } from "./options.js";
import type { Subject } from "./subjects.js";

export const FOLDS = 3;

export interface Fold {
  /** Such as "Fold 1 of 3". */
  name: string;
  /** The people whose test recordings are played: all who could be an owner. */
  players: Subject[];
  /** The players who get a model. */
  owners: Subject[];
  /** People of the other folds. */
  background: Subject[];
}

/** Splits people, sorted by id, into the folds that have an owner. */
export function splitIntoFolds(subjects: Subject[], options: EvaluationOptions): Fold[] {
  const players = subjects.filter(
    ({ recordings }) =>
      recordings.some(({ role }) => role === "enroll") &&
      recordings.some(({ trials }) => trials.length > 0),
  );
  if (players.length === 0) {
    const trial = `a test recording with ${describeSpan(options.span)} in one stretch`;
    throw new Error(`nobody has both an enroll recording and ${trial}`);
  }
  const owners = players.slice(0, options.owners);
  const folds = Array.from({ length: FOLDS }, (_, fold): Fold => {
    const members = new Set(subjects.filter((_, index) => index % FOLDS === fold));
    return {
      name: `Fold ${fold + 1} of ${FOLDS}`,
      players: players.filter((subject) => members.has(subject)),
      owners: owners.filter((subject) => members.has(subject)),
      background: subjects.filter((subject) => !members.has(subject)).slice(0, options.background),
    };
  }).filter((fold) => fold.owners.length > 0);
  if (folds.every((fold) => fold.players.length < 2)) {
    throw new Error(
      `no owner has an impostor: one of the ${FOLDS} folds needs two people with enroll and ` +
        `test data, which takes ${FOLDS + 1} people or more`,
    );
  }
  return folds;
}
