import { clamp, mean } from "../math/statistics.js";
import type { Stroke } from "../touch/strokes.js";
import { type Detector, detectorFormat } from "./detector.js";
import {
  AGE_EXAMPLES_NEEDED,
  AGE_TRIAL_STROKES,
  type AgeExample,
  isEnoughForAge,
  runsOf,
  strokesOf,
  thinAgeExample,
} from "./examples.js";
import { fitView, type Pupil } from "./fit-view.js";
import { fitScale, KINDS, kindOf, SENSOR_SETS, standardize } from "./inputs.js";
import { byClass, measureAgeError } from "./odds.js";

export interface MinorDetectorMeasures {
  /** On trials of 10 strokes, from people held out by turns. */
  eer: number;
  eerInterval: [number, number];
  minors: number;
  adults: number;
  /** The youngest and the oldest, or null if no age is known in years. */
  minorAges: [number, number] | null;
  adultAges: [number, number] | null;
}

export interface TrainedMinorDetector {
  bytes: Uint8Array;
  measures: MinorDetectorMeasures;
}

/** In years. Hands grow and steady by a share of their age, until they are an adult's. */
const [YOUNGEST, OLDEST, GROWN] = [2, 15, 18];

/** Examples with too few strokes are left out. Throws a RangeError if too few remain. */
export function trainMinorDetector(examples: readonly AgeExample[]): TrainedMinorDetector {
  const usable = examples.filter(({ units }) => isEnoughForAge(units)).map(thinAgeExample);
  const [minors, adults] = byClass(usable);
  if (Math.min(minors.length, adults.length) < AGE_EXAMPLES_NEEDED) {
    throw new RangeError(
      `A minor detector needs ${AGE_EXAMPLES_NEEDED} minors and ${AGE_EXAMPLES_NEEDED} adults ` +
        `with enough strokes, not ${minors.length} and ${adults.length}`,
    );
  }
  const scales = fitScales(usable.flatMap(({ units }) => strokesOf(units)));
  const targetOf = targetsAmong(minors);
  const pupils = usable.map(
    (example): Pupil => ({
      minor: example.minor,
      target: targetOf(example),
      strokes: strokesOf(example.units).map((stroke) => ({
        stroke,
        standardized: standardize(stroke, scales[kindOf(stroke)] ?? []),
      })),
    }),
  );
  const fitted = SENSOR_SETS.flatMap((sensors) => fitView(pupils, sensors) ?? []);
  if (fitted.length === 0) {
    throw new RangeError("A minor detector needs minors and adults who both tap or both swipe");
  }

  const heldOutOf = (stroke: Stroke) =>
    fitted.find(({ heldOut }) => heldOut.has(stroke))?.heldOut.get(stroke) ?? 0;
  const trials = usable.map(({ minor, units }) => ({
    minor,
    scores: runsOf(strokesOf(units).map(heldOutOf), AGE_TRIAL_STROKES).map(mean),
  }));
  return {
    bytes: detectorFormat.encode({ scales, views: fitted.map(({ view }) => view) }),
    measures: {
      ...measureAgeError(trials),
      minors: minors.length,
      adults: adults.length,
      minorAges: rangeOfAges(minors),
      adultAges: rangeOfAges(adults),
    },
  };
}

function fitScales(strokes: Stroke[]): Detector["scales"] {
  const scales: Detector["scales"] = {};
  for (const kind of KINDS) {
    const ofKind = strokes.filter((stroke) => kindOf(stroke) === kind);
    if (ofKind.length > 0) scales[kind] = fitScale(ofKind);
  }
  return scales;
}

/** Adults have −1 and minors 1 on average: the younger, the more, as they differ more. */
function targetsAmong(minors: AgeExample[]): (example: AgeExample) => number {
  const youthOf = (age: number) => Math.log(GROWN / clamp(age, YOUNGEST, OLDEST));
  const usual = mean(agesOf(minors).map(youthOf));
  return ({ minor, age }) => {
    if (!minor) return -1;
    return age === null ? 1 : youthOf(age) / usual;
  };
}

function agesOf(examples: AgeExample[]): number[] {
  return examples.flatMap(({ age }) => age ?? []);
}

function rangeOfAges(examples: AgeExample[]): [number, number] | null {
  const ages = agesOf(examples);
  return ages.length > 0 ? [Math.min(...ages), Math.max(...ages)] : null;
}
