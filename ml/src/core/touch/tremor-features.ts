import { firstRowFrom } from "@stillme/schema";
import { mean } from "../math/statistics.js";
import type { MotionLog } from "../motion/motion-log.js";
import { AXES, PERIOD_MS } from "../motion/resampler.js";
import {
  bandsFrom,
  describeCoherency,
  NO_POWER,
  newSpectra,
  power,
  sineTaper,
  transform,
} from "../motion/spectra.js";
import { splitAxes } from "../motion/window-shape.js";

/** The spectrum is of the second before the finger lands and the second after. */
const FRAMES = 100;
const BANDS = bandsFrom([1, 5, 10, 16, 23, 32, 45]);
const COUPLING_BANDS = bandsFrom([6, 26]);
/** When the phone's recoil is read, in ms from the finger's landing and from its lifting. */
const RECOIL_MS = { down: [-120, -80, -50, -25, 0, 25, 50, 80, 120], up: [-50, 0, 50, 100] };

export const TREMOR_FEATURES = 3 * (BANDS.length + RECOIL_MS.down.length + RECOIL_MS.up.length);
export const COUPLING_FEATURES = COUPLING_BANDS.length * AXES * (AXES - 1);

const taper = sineTaper(FRAMES);
const spectra = newSpectra(AXES);
const FRAME_OFFSETS = Array.from({ length: FRAMES }, (_, i) => PERIOD_MS * (i - FRAMES / 2));

/**
 * For each sensor, the spectrum of the hand that holds the phone and the shape of its recoil; and
 * how all the axes move together. The log must have a row.
 */
export function tremorFeatures(log: MotionLog, down: number, up: number) {
  const from = (origin: number, offsets: number[]) => offsets.map((offset) => origin + offset);
  const frames = centeredAt(log, from(down, FRAME_OFFSETS));
  for (const [axis, values] of frames.entries()) transform(values, taper, spectra[axis]);
  const recoils = centeredAt(log, [...from(down, RECOIL_MS.down), ...from(up, RECOIL_MS.up)]);

  const bySensor = [0, 3].map((first) => {
    const features: number[] = [];
    for (const spectrum of spectra.slice(first, first + 3)) {
      const levels = BANDS.map((band) => Math.log(power(spectrum, band) + NO_POWER));
      const usual = mean(levels);
      for (const level of levels) features.push(level - usual);
    }
    const recoil: number[] = [];
    for (const values of recoils.slice(first, first + 3)) recoil.push(...values);
    const size = Math.sqrt(mean(recoil.map((value) => value * value)) + NO_POWER);
    for (const value of recoil) features.push(value / size);
    return features;
  });
  const coupling: number[] = [];
  describeCoherency(spectra, COUPLING_BANDS, coupling);
  return { bySensor, coupling };
}

/** Each axis at these times, less its mean. Beyond the log's ends, their readings hold. */
function centeredAt({ t, values }: MotionLog, times: number[]): Float32Array[] {
  const all = new Float32Array(AXES * times.length);
  for (let i = 0; i < times.length; i++) {
    const next = firstRowFrom(t, times[i]);
    const [before, after] = [Math.max(0, next - 1), Math.min(next, t.length - 1)];
    const share = after > before ? (times[i] - t[before]) / (t[after] - t[before]) : 0;
    for (let axis = 0; axis < AXES; axis++) {
      const value = values[AXES * before + axis];
      all[axis * times.length + i] = value + share * (values[AXES * after + axis] - value);
    }
  }
  return splitAxes(all, times.length).map((axis) => {
    const level = mean(axis);
    for (let i = 0; i < axis.length; i++) axis[i] -= level;
    return axis;
  });
}
