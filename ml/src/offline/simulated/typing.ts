import type { KeyEntry } from "@stillme/schema";
import { seededRandom } from "../random.js";
import { type Sitting, traitOf } from "./sitting.js";

export interface TypingSimulation extends Sitting {
  /** A password of 8 keys takes about 2.5 s with its pause, and a message of 16 to 24 about 5 s. */
  text: "password" | "message";
  entries: number;
}

const PASSWORD_KEYS = 8;
const PAUSE_MS = 1000;

/** A simulated person's typing, the same on every call. The field is named after the text. */
export function simulateTyping(simulation: TypingSimulation): KeyEntry[] {
  const { person, text, entries, take = 0, start = 0 } = simulation;
  const today = seededRandom("take", person, text, take);
  const trait = traitOf(seededRandom("habit", person, "typing"), today);
  const hand = {
    hold: trait.times(85, 0.25, 0.15),
    offsetX: trait.plus(0, 4, 5),
    offsetY: trait.plus(0, 4, 5),
    pressure: trait.times(0.4, 0.25, 0.12),
    size: trait.times(0.2, 0.25, 0.12),
  };
  const gapMs = trait.times(200, 0.2, 0.15);
  const rhythm = Array.from({ length: PASSWORD_KEYS }, () => trait.times(1, 0.3, 0));
  const fixed = text === "password";
  let time = 0;
  return Array.from({ length: entries }, () => {
    const length = fixed ? PASSWORD_KEYS : Math.floor(today.between(16, 25));
    time += PAUSE_MS;
    const t = Float64Array.from({ length }, (_, key) => {
      time += Math.round(gapMs() * (fixed ? rhythm[key]() : Math.exp(today.normal(0.3))));
      return start + time;
    });
    const columns = Object.entries(hand).map(([name, draw]) => [name, Float32Array.from(t, draw)]);
    return { field: text, fixed, t, ...Object.fromEntries(columns) };
  });
}
