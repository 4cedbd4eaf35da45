import {
  type AgeFlag,
  type AgeMemory,
  ageFlagOf,
  observeAge,
  type Unit,
} from "../../core/index.js";
import { runsOf } from "../../core/minors/examples.js";
import { shareOf } from "./share.js";

/** What the live flag showed at the end of each trial, as shares from 0 to 1. */
export interface FlagShares {
  recordings: number;
  likelyMinor: number;
  likelyAdult: number;
  undecided: number;
  unfamiliar: number;
  /** The share of recordings in which it ever showed a likely minor. */
  everLikelyMinor: number;
}

/** Plays a recording as one session. */
export function flagsOf(detector: Uint8Array, strokes: Unit[], count: number): AgeFlag[] {
  let memory: AgeMemory | null = null;
  return runsOf(strokes, count).map((run) => {
    memory = observeAge(detector, memory, run);
    return ageFlagOf(memory);
  });
}

export function isMinorFlag(flag: AgeFlag["flag"]): boolean {
  return flag === "LIKELY_MINOR";
}

export function sharesOf(byRecording: AgeFlag[][]): FlagShares {
  const played = byRecording.filter((flags) => flags.length > 0);
  const all = played.flat();
  const isUnfamiliar = ({ whyUnknown }: AgeFlag) => whyUnknown === "UNFAMILIAR_INPUT";
  return {
    recordings: played.length,
    likelyMinor: shareOf(all, ({ flag }) => isMinorFlag(flag)),
    likelyAdult: shareOf(all, ({ flag }) => flag === "LIKELY_ADULT"),
    undecided: shareOf(all, (each) => each.flag === "UNKNOWN" && !isUnfamiliar(each)),
    unfamiliar: shareOf(all, isUnfamiliar),
    everLikelyMinor: shareOf(played, (flags) => flags.some(({ flag }) => isMinorFlag(flag))),
  };
}
