import { firstRowFrom } from "@stillme/schema";
import { mean, quantile, quantileOfSorted, spread } from "../math/statistics.js";
import { varies } from "../math/summaries.js";
import { axisOf, logBetween, type MotionLog } from "../motion/motion-log.js";
import { PERIOD_MS } from "../motion/resampler.js";
import { sizes } from "../motion/window-shape.js";
import { TREMOR_FEATURES, tremorFeatures } from "./tremor-features.js";

export const BEFORE_MS = 1000;
export const AFTER_MS = 1000;
/** Of a longer stroke, only the last so much is looked at, which keeps the tail small. */
export const LONGEST_MS = 1500;
const IMPACT_MS = 200;
const PER_CHANNEL = 10;
const JITTER_SHARES = [0.25, 0.5, 0.9];
const PER_SENSOR = 4 * PER_CHANNEL + 3 * JITTER_SHARES.length + TREMOR_FEATURES;
/** The accelerometer's, then as many of the gyroscope. */
export const SWAY_FEATURES = 2 * PER_SENSOR;
/** Which of them give the phone's tilt: the mean of each channel of acceleration. */
export const TILT_FEATURES = [0, 1, 2, 3].map((channel) => channel * PER_CHANNEL);
/** About a sensor's noise, in m/s² and rad/s. */
const NOISE = [0.01, 0.002];

/** How the phone is held and moves around a stroke, or null if no motion says so. */
export function swayFeatures(log: MotionLog, start: number, end: number) {
  const down = Math.max(start, end - LONGEST_MS);
  const around = logBetween(log, down - BEFORE_MS, end + AFTER_MS);
  const sensors = [0, 3].map((first) => [0, 1, 2].map((axis) => axisOf(around, first + axis)));
  if (!sensors[0].some(varies)) return null;

  const edges = [down - IMPACT_MS, down, down + IMPACT_MS, end, end + IMPACT_MS];
  const rows = edges.map((time) => firstRowFrom(around.t, time));
  const tremor = tremorFeatures(around, down, end);
  const features: number[] = [];
  for (const [sensor, axes] of sensors.entries()) {
    if (!axes.some(varies)) {
      features.push(...Array<number>(PER_SENSOR).fill(Number.NaN));
      tremor.coupling.fill(Number.NaN);
      continue;
    }
    const channels = [...axes, sizes(axes[0], axes[1], axes[2])];
    const steps = channels.map(stepsOf);
    for (const [index, channel] of channels.entries()) {
      features.push(...describe(channel, steps[index], rows, NOISE[sensor]));
    }
    for (const ofAxis of steps.slice(0, 3)) features.push(...describeJitter(ofAxis, NOISE[sensor]));
    features.push(...tremor.bySensor[sensor]);
  }
  return { features, coupling: tremor.coupling, rateHz: rateOf(around) };
}

/** By the usual gap, so that a pause in the motion does not pass for another rate. */
function rateOf({ t }: MotionLog): number {
  const gaps = t.subarray(1).map((time, row) => time - t[row]);
  return 1000 / Math.max(PERIOD_MS, quantile(gaps, 0.5));
}

function stepsOf(channel: Float32Array): Float32Array {
  const steps = new Float32Array(channel.length - 1);
  for (let row = 0; row < steps.length; row++) {
    steps[row] = Math.abs(channel[row + 1] - channel[row]);
  }
  return steps;
}

function describe(channel: Float32Array, steps: Float32Array, rows: number[], noise: number) {
  const [approach, down, settled, up, lifted] = rows;
  const impact = channel.subarray(down, settled);
  const base = mean(channel.subarray(approach, down));
  const size = (value: number) => Math.log(value + noise);
  const shift = (value: number) => Math.asinh((value - base) / (10 * noise));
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

/** Unlike their mean, the smaller steps show how steady the hand is between jolts. Sorts them. */
function describeJitter(steps: Float32Array, noise: number): number[] {
  steps.sort();
  return JITTER_SHARES.map((share) => Math.log(quantileOfSorted(steps, share) + noise));
}
