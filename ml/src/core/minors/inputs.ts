import { clamp } from "../math/statistics.js";
import { meanAndSpread, quantiles } from "../math/summaries.js";
import { transpose } from "../math/vectors.js";
import { CONTACT_LEVELS } from "../touch/contact-features.js";
import { STROKE_PARTS, type Stroke } from "../touch/strokes.js";
import { TILT_FEATURES } from "../touch/sway-features.js";
import { COUPLING_FEATURES } from "../touch/tremor-features.js";

export const KINDS = ["tap", "swipe"] as const;
export type Kind = (typeof KINDS)[number];
export type ByKind<Value> = Partial<Record<Kind, Value>>;

/** What a device may lack. */
export type Sensor = "pressure" | "size" | "accelerometer" | "gyroscope";

/** Each feature's mean, spread and range among the examples' strokes of one kind. */
export type Scale = [mean: number, spread: number, least: number, most: number][];

const { timing, fingers, contact, offset, path, sway } = STROKE_PARTS;
const CONTACT_FROM = timing + fingers;
const OFFSET_FROM = CONTACT_FROM + contact;
const PATH_FROM = OFFSET_FROM + offset;
/** The features before this one come from the screen alone. */
export const SWAY_FROM = PATH_FROM + path;
/** In spreads. */
export const CLIP = 4;

const range = (from: number, length: number) => Array.from({ length }, (_, i) => from + i);

const COLUMNS: Record<Kind | Sensor, number[]> = {
  tap: [...range(0, CONTACT_FROM), ...range(OFFSET_FROM, offset)],
  swipe: [...range(0, CONTACT_FROM), ...range(PATH_FROM, path)],
  pressure: range(CONTACT_FROM, CONTACT_LEVELS),
  size: range(CONTACT_FROM + contact / 2, CONTACT_LEVELS),
  // The tilt tells where someone sits, and misleads about their age.
  accelerometer: range(SWAY_FROM, sway / 2).filter((_, i) => !TILT_FEATURES.includes(i)),
  gyroscope: range(SWAY_FROM + sway / 2, sway / 2 + COUPLING_FEATURES),
};

const MOTION_SETS: Sensor[][] = [["accelerometer", "gyroscope"], ["accelerometer"], []];
const CONTACT_SETS: Sensor[][] = [["pressure", "size"], ["size"], ["pressure"], []];

/** Every set of sensors that a stroke can come with, the most telling first. */
export const SENSOR_SETS = MOTION_SETS.flatMap((motion) =>
  CONTACT_SETS.map((contactSensors) => [...contactSensors, ...motion]),
);

export function kindOf({ context }: Stroke): Kind {
  return context.startsWith("tap") ? "tap" : "swipe";
}

export function hasSensors({ features }: Stroke, sensors: readonly Sensor[]): boolean {
  return sensors.every((sensor) => !Number.isNaN(features[COLUMNS[sensor][0]]));
}

export function columnsOf(kind: Kind, sensors: readonly Sensor[]): number[] {
  return [kind, ...sensors].flatMap((part) => COLUMNS[part]);
}

/** What the columns index: a stroke's features, and then its coupling. */
function inputsOf({ features, coupling }: Stroke): Float32Array {
  const inputs = new Float32Array(features.length + coupling.length);
  inputs.set(features);
  inputs.set(coupling, features.length);
  return inputs;
}

export function suitsScale({ features, coupling }: Stroke, scale: Scale): boolean {
  return scale.length === features.length + coupling.length;
}

export function fitScale(strokes: readonly Stroke[]): Scale {
  return transpose(strokes.map(inputsOf)).map((column) => {
    const [least, most] = quantiles(column, [0, 1]);
    return [...meanAndSpread(column), least, most];
  });
}

/**
 * A feature that is missing, or that never varied among the examples, is 0. One beyond all of
 * theirs is at the clip, since a pressure in another scale may be only a few spreads from the mean.
 */
export function standardize(stroke: Stroke, scale: Scale): Float32Array {
  return inputsOf(stroke).map((value, column) => {
    const [center, width, least, most] = scale[column];
    if (!(width > 0) || Number.isNaN(value)) return 0;
    if (value < least || value > most) return Math.sign(value - center) * CLIP;
    return clamp((value - center) / width, -CLIP, CLIP);
  });
}
