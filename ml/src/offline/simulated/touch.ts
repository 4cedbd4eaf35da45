import { type Touch, TouchPhase } from "@stillme/schema";
import { type Random, seededRandom } from "../random.js";
import { type Sitting, traitOf } from "./sitting.js";

export interface TouchSimulation extends Sitting {
  /** There are about 1.3 strokes a second, and the last ends within this time. */
  seconds: number;
  /** The share of strokes that are taps; 0.4 unless given. */
  taps?: number;
  /** A child: smaller fingers, and quicker, shorter and less even strokes. */
  minor?: boolean;
}

export const SIMULATED_SCREEN = { screenWidth: 400, screenHeight: 800 };
const FRAME_MS = 16;
const COLUMNS = ["phase", "x", "y", "offsetX", "offsetY", "pressure", "size"] as const;
type Row = { t: number } & Partial<Record<(typeof COLUMNS)[number], number>>;

/** The taps and swipes of a simulated person, the same on every call, as a live client sends them. */
export function simulateTouch(simulation: TouchSimulation): Touch {
  const { person, seconds, take = 0, start = 0, taps = 0.4, minor = false } = simulation;
  const today = seededRandom("take", person, "touch", take);
  const hand = handOf(seededRandom("habit", person, "touch"), today, minor);
  const rows: Row[] = [];
  for (let time = Math.round(hand.pauseMs()); ; ) {
    const stroke = strokeOf(hand, today.between(0, 1) < taps, time);
    const end = stroke[stroke.length - 1].t;
    if (end >= 1000 * seconds) break;
    rows.push(...stroke);
    time = Math.round(end + hand.pauseMs());
  }
  const column = (name: keyof Row) => Float32Array.from(rows, (row) => row[name] ?? Number.NaN);
  return {
    ...SIMULATED_SCREEN,
    t: Float64Array.from(rows, ({ t }) => start + t),
    pointer: new Float32Array(rows.length),
    phase: column("phase"),
    ...Object.fromEntries(COLUMNS.map((name) => [name, column(name)])),
  };
}

function handOf(habit: Random, today: Random, minor: boolean) {
  const trait = traitOf(habit, today);
  return {
    pauseMs: trait.times(550, 0.12, 0.3),
    tapMs: trait.times(minor ? 60 : 90, 0.3, minor ? 0.4 : 0.15),
    swipeMs: trait.times(minor ? 180 : 260, 0.3, minor ? 0.45 : 0.2),
    pressure: trait.times(minor ? 0.28 : 0.4, 0.25, minor ? 0.25 : 0.1),
    size: trait.times(minor ? 0.12 : 0.2, 0.25, minor ? 0.25 : 0.1),
    length: trait.times(minor ? 150 : 220, 0.25, minor ? 0.4 : 0.15),
    ease: trait.times(1.5, 0.25, 0.1),
    x: trait.plus(220, 50, 20),
    y: trait.plus(600, 50, 30),
    slant: trait.plus(0, 0.2, minor ? 0.3 : 0.08),
    arc: trait.plus(0, 12, 5),
    aimX: trait.plus(0, 5, minor ? 10 : 4),
    aimY: trait.plus(0, 5, minor ? 10 : 4),
  };
}

function strokeOf(hand: ReturnType<typeof handOf>, isTap: boolean, start: number): Row[] {
  const ms = Math.round(isTap ? hand.tapMs() : hand.swipeMs());
  const steps = isTap ? 1 : Math.ceil(ms / FRAME_MS);
  const [x, y, length, slant] = [hand.x(), hand.y(), hand.length(), hand.slant()];
  const [arc, ease] = [hand.arc(), hand.ease()];
  return Array.from({ length: steps + 1 }, (_, step) => {
    const way = (step / steps) ** ease;
    const place = isTap
      ? { offsetX: hand.aimX(), offsetY: hand.aimY() }
      : { x: x + length * slant * way + arc * Math.sin(Math.PI * way), y: y - length * way };
    const phase = step === 0 ? TouchPhase.down : step < steps ? TouchPhase.move : TouchPhase.up;
    const t = start + Math.round((ms * step) / steps);
    return { t, phase, ...place, pressure: hand.pressure(), size: hand.size() };
  });
}
