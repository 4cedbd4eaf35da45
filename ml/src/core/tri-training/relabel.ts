import { fitKnots, toNormalScores } from "../math/normal-scores.js";
import { type Classifier, classifiersOf } from "./classifiers.js";

export const PARTS = 3;
const ROUNDS = 4;
/** The paper's confidence of 0.8, as log-odds. */
const SURE = Math.log(0.8 / 0.2);
/** The log-odds that a given label is right, in the last vote. */
const GIVEN = 3;

export interface Example {
  features: Float32Array;
  label: boolean;
  /** Below {@link PARTS}. An example is judged only by what was learned from the other parts. */
  part: number;
}

/**
 * Teacher-student tri-training. Each of three classifiers learns from its own copy of the labels,
 * and takes over a label wherever the other two agree and are sure. It gives the corrected labels.
 */
export function relabel(examples: readonly Example[]): boolean[] {
  const knots = fitKnots(examples.map(({ features }) => features));
  const classifiers = classifiersOf(
    examples.map(({ features }) => toNormalScores(features, knots)),
  );
  let copies = classifiers.map(() => examples.map(({ label }) => label));
  let odds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    odds = classifiers.map((classifier, index) => judge(examples, classifier, copies[index]));
    copies = copies.map((labels, student) => {
      const teachers = odds.filter((_, teacher) => teacher !== student);
      return labels.map((label, at) => {
        const overruled = teachers.every((said) => (label ? -said[at] : said[at]) > SURE);
        return label !== overruled;
      });
    });
  }
  return examples.map(
    ({ label }, at) =>
      classifiers.reduce((sum, { say }, index) => sum + say * odds[index][at], 0) >
      (label ? -GIVEN : GIVEN),
  );
}

function judge(examples: readonly Example[], { learn }: Classifier, labels: boolean[]): number[] {
  const byPart = Array.from({ length: PARTS }, (_, part) => {
    const members = [...examples.keys()].filter((at) => examples[at].part !== part);
    return learn({ members, labels });
  });
  return examples.map(({ part }, at) => byPart[part](at));
}
