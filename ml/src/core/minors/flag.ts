import type { Unit } from "../family.js";
import { pickColumns } from "../math/vectors.js";
import type { Stroke } from "../touch/strokes.js";
import { type Judgement, judgeStroke } from "./detector.js";
import { AGE_TRIAL_STROKES, strokesOf } from "./examples.js";
import { strangenessOf } from "./familiarity.js";
import { type ByKind, KINDS, kindOf, SWAY_FROM } from "./inputs.js";
import { probabilityOf } from "./odds.js";

export interface AgeFlag {
  flag: "LIKELY_MINOR" | "LIKELY_ADULT" | "UNKNOWN";
  /** The chance that the flag is right, were minors as common as adults. Null while unknown. */
  confidence: number | null;
  whyUnknown: "TOO_FEW_STROKES" | "UNFAMILIAR_INPUT" | "UNDECIDED" | null;
}

/** What a session's latest strokes have shown. Plain JSON, and still valid after a retraining. */
export interface AgeMemory {
  strokes: number;
  /** The count of all strokes, and of those that the detector could judge, as they fade. */
  seen: number;
  judged: number;
  /** The fading mean of the judged strokes' log-odds of a minor. */
  logOdds: number;
  habits: ByKind<Habit>;
  unfamiliar: boolean;
  flag: AgeFlag["flag"];
}

/** The fading mean of one kind of stroke, in standardized features. */
interface Habit {
  strokes: number;
  center: number[];
  strangeness: number;
}

/** What is kept of the past at each stroke: half of it is gone after 14. */
const KEPT = 0.95;
// A state is harder to reach than to keep, so that the flag does not flap.
const CONFIDENCE = { toRaise: 0.8, toKeep: 0.6 };
const STRANGENESS = { toDropFlag: 1.5, toAllowFlag: 0.7 };

const NOTHING_SEEN: AgeMemory = {
  strokes: 0,
  seen: 0,
  judged: 0,
  logOdds: 0,
  habits: {},
  unfamiliar: false,
  flag: "UNKNOWN",
};

/** Takes in a batch's strokes one by one. Pass the same bytes each time: they are decoded once. */
export function observeAge(
  detector: Uint8Array,
  memory: AgeMemory | null,
  units: readonly Unit[],
): AgeMemory {
  return strokesOf(units).reduce(
    (before, stroke) => decide(remember(before, stroke, judgeStroke(detector, stroke))),
    memory ?? NOTHING_SEEN,
  );
}

export function ageFlagOf(memory: AgeMemory | null): AgeFlag {
  const { flag, logOdds, strokes, unfamiliar } = memory ?? NOTHING_SEEN;
  if (flag !== "UNKNOWN") {
    return { flag, confidence: probabilityOf(Math.abs(logOdds)), whyUnknown: null };
  }
  const withEnough = unfamiliar ? "UNFAMILIAR_INPUT" : "UNDECIDED";
  const whyUnknown = strokes < AGE_TRIAL_STROKES ? "TOO_FEW_STROKES" : withEnough;
  return { flag, confidence: null, whyUnknown };
}

/** The log-odds that these units alone are a minor's. Strokes that cannot be judged count as 0. */
export function scoreAge(detector: Uint8Array, units: readonly Unit[]): number {
  const all = strokesOf(units).map((stroke) => judgeStroke(detector, stroke)?.logOdds ?? 0);
  return all.reduce((sum, logOdds) => sum + logOdds / all.length, 0);
}

function remember(memory: AgeMemory, stroke: Stroke, judgement: Judgement | null): AgeMemory {
  const habits: AgeMemory["habits"] = {};
  for (const kind of KINDS) {
    const habit = memory.habits[kind];
    if (habit) habits[kind] = faded(habit);
  }
  const judged = KEPT * memory.judged + (judgement ? 1 : 0);
  let { logOdds } = memory;
  if (judgement) {
    logOdds += (judgement.logOdds - logOdds) / judged;
    habits[kindOf(stroke)] = withStroke(habits[kindOf(stroke)], judgement);
  }
  const seen = KEPT * memory.seen + 1;
  return { ...memory, strokes: memory.strokes + 1, seen, judged, logOdds, habits };
}

function faded({ strokes, center, strangeness }: Habit): Habit {
  return { strokes: KEPT * strokes, center, strangeness: KEPT * strangeness };
}

function withStroke(habit: Habit | undefined, { standardized, head }: Judgement): Habit {
  const strokes = (habit?.strokes ?? 0) + 1;
  const center = Array.from(standardized.subarray(0, SWAY_FROM), (value, column) => {
    const before = habit?.center[column] ?? 0;
    // Rounded to keep the JSON short; adding 0 turns −0, which JSON lacks, into 0.
    return Math.round(1000 * (before + (value - before) / strokes)) / 1000 + 0;
  });
  const columns = head.columns.filter((column) => column < SWAY_FROM);
  const strangeness = strangenessOf(head.familiarity, pickColumns(center, columns), strokes);
  return { strokes, center, strangeness };
}

function decide(memory: AgeMemory): AgeMemory {
  const { strokes, seen, judged, logOdds, habits } = memory;
  const limit = memory.flag === "UNKNOWN" ? STRANGENESS.toAllowFlag : STRANGENESS.toDropFlag;
  const unfamiliar =
    judged < seen / 2 || Object.values(habits).some(({ strangeness }) => strangeness > limit);
  const leaning = logOdds > 0 ? "LIKELY_MINOR" : "LIKELY_ADULT";
  const needed = memory.flag === leaning ? CONFIDENCE.toKeep : CONFIDENCE.toRaise;
  const isSure = strokes >= AGE_TRIAL_STROKES && probabilityOf(Math.abs(logOdds)) >= needed;
  return { ...memory, unfamiliar, flag: isSure && !unfamiliar ? leaning : "UNKNOWN" };
}
