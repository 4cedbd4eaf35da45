import { firstRowFrom } from "@stillme/schema";
import { mean, spread } from "../math/statistics.js";
import { varies } from "../math/summaries.js";
import { axisOf, logBetween, type MotionLog } from "../motion/motion-log.js";
import { sizes } from "../motion/window-shape.js";

export const BEFORE_MS = 1000;
export const AFTER_MS = 1000;
/** Of a longer stroke, only the last so much is looked at, which keeps the tail small. */
export const LONGEST_MS = 1500;
const IMPACT_MS = 200;
const PER_CHANNEL = 10;
export const SWAY_FEATURES = 8 * PER_CHANNEL;
/** About a sensor's noise, in m/s² and rad/s. */
const NOISE = [0.01, 0.002];

/** How the phone is held and moves around a stroke, or null if no motion says so. */
export function swayFeatures(log: MotionLog, start: number, end: number): number[] | null {
  const down = Math.max(start, end - LONGEST_MS);
  const around = logBetween(log, down - BEFORE_MS, end + AFTER_MS);
  const edges = [down - IMPACT_MS, down, down + IMPACT_MS, end, end + IMPACT_MS];
  const rows = edges.map((time) => firstRowFrom(around.t, time));
  const sensors = NOISE.map((noise, sensor) => {
    const [x, y, z] = [0, 1, 2].map((axis) => axisOf(around, 3 * sensor + axis));
    if (![x, y, z].some(varies)) return null;
    return [x, y, z, sizes(x, y, z)].flatMap((channel) => describe(channel, rows, noise));
  });
  if (!sensors[0]) return null;
  return sensors.flatMap((features) => features ?? Array(SWAY_FEATURES / 2).fill(Number.NaN));
}

function describe(channel: Float32Array, rows: number[], noise: number): number[] {
  const [approach, down, settled, up, lifted] = rows;
  const impact = channel.subarray(down, settled);
  const base = mean(channel.subarray(approach, down));
  const size = (value: number) => Math.log(value + noise);
  const shift = (value: number) => Math.asinh((value - base) / (10 * noise));
  const steps = channel.subarray(1).map((value, row) => Math.abs(value - channel[row]));
  return [
    mean(channel),
    size(spread(channel)),
    size(mean(steps)),
    size(spread(channel.subarray(0, down))),
    size(spread(impact)),
    size(spread(channel.subarray(up))),
    shift(mean(impact)),
    shift(Math.min(...impact)),
    shift(Math.max(...impact)),
    shift(mean(channel.subarray(up, lifted))),
  ];
}
