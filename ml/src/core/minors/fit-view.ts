import { mean } from "../math/statistics.js";
import { pickColumns } from "../math/vectors.js";
import type { Stroke } from "../touch/strokes.js";
import type { View } from "./detector.js";
import { AGE_EXAMPLES_NEEDED, AGE_TRIAL_STROKES, runsOf } from "./examples.js";
import { FAMILIAR_RUN, fitFamiliarity } from "./familiarity.js";
import {
  columnsOf,
  hasSensors,
  KINDS,
  type Kind,
  kindOf,
  type Sensor,
  SWAY_FROM,
} from "./inputs.js";
import { byClass, fitOdds } from "./odds.js";
import { fitRegression, predict } from "./regression.js";

const TURNS = 5;
/** Of each class, for one kind of stroke with one set of sensors. */
const FEWEST_PEOPLE = AGE_EXAMPLES_NEEDED / 2;

export interface Pupil {
  minor: boolean;
  target: number;
  strokes: { stroke: Stroke; standardized: Float32Array }[];
}

export interface FittedView {
  view: View;
  /** Each stroke's log-odds by the weights that were blind to its person. */
  heldOut: Map<Stroke, number>;
}

/** Null if too few people's strokes came with these sensors. */
export function fitView(pupils: readonly Pupil[], sensors: Sensor[]): FittedView | null {
  const people = byClass(
    pupils
      .map((pupil) => ({
        ...pupil,
        strokes: pupil.strokes.filter(({ stroke }) => hasSensors(stroke, sensors)),
      }))
      .filter(({ strokes }) => strokes.length >= AGE_TRIAL_STROKES),
  ).flatMap((group) => group.map((pupil, index) => ({ ...pupil, turn: index % TURNS })));

  const heads: View["heads"] = {};
  const scores = new Map<Stroke, number>();
  for (const kind of KINDS) heads[kind] = fitHead(people, kind, sensors, scores);
  if (scores.size === 0) return null;

  const trials = people.map(({ minor, strokes }) => {
    const own = strokes.flatMap(({ stroke }) => scores.get(stroke) ?? []);
    return { minor, scores: runsOf(own, AGE_TRIAL_STROKES).map(mean) };
  });
  const odds = fitOdds(trials.filter((person) => person.scores.length > 0));
  const heldOut = new Map(
    [...scores].map(([stroke, score]) => [stroke, odds.slope * score + odds.offset]),
  );
  return { view: { sensors, heads, odds }, heldOut };
}

/** Adds each stroke's held-out score to `scores`. */
function fitHead(
  everyone: (Pupil & { turn: number })[],
  kind: Kind,
  sensors: Sensor[],
  scores: Map<Stroke, number>,
) {
  const columns = columnsOf(kind, sensors);
  const people = everyone
    .map((pupil) => {
      const strokes = pupil.strokes.filter(({ stroke }) => kindOf(stroke) === kind);
      const rows = strokes.map(({ standardized }) => pickColumns(standardized, columns));
      return { ...pupil, strokes, rows };
    })
    .filter(({ rows }) => rows.length >= FAMILIAR_RUN);
  if (byClass(people).some((group) => group.length < FEWEST_PEOPLE)) return undefined;
  if (people.every(({ turn }) => turn === people[0].turn)) return undefined;

  const { weights, blind } = fitRegression(people, TURNS);
  for (const { strokes, rows, turn } of people) {
    for (const [index, { stroke }] of strokes.entries()) {
      scores.set(stroke, predict(blind[turn], rows[index]));
    }
  }
  const fromScreen = columns.filter((column) => column < SWAY_FROM).length;
  const onScreen = people.map((person) => ({
    ...person,
    rows: person.rows.map((row) => row.subarray(0, fromScreen)),
  }));
  return { columns, weights, familiarity: fitFamiliarity(onScreen, TURNS) };
}
