import { quantiles } from "../../core/math/summaries.js";
import { measured } from "./columns.js";

export const G = 9.80665;

/** One sensor's readings on its own clock, in ms and in time order. */
export type Sensor = { t: number[]; x: number[]; y: number[]; z: number[] };

/** The three columns of a sensor, given how a file names an axis. */
export function axes(nameOf: (axis: string) => string = (axis) => axis) {
  return { x: measured(nameOf("x")), y: measured(nameOf("y")), z: measured(nameOf("z")) };
}

/** A longer silence is a gap, and no value is made up for it. */
const LONGEST_STEP_MS = 1000;

/** A sensor's values at other times, on the line between its two nearest readings. */
export function interpolate(sensor: Sensor, times: number[]): Sensor {
  const { t } = sensor;
  const along = (values: number[]) => {
    let next = 0;
    return times.map((time) => {
      while (t[next] < time) next++;
      if (t[next] === time) return values[next];
      const step = t[next] - t[next - 1];
      if (!(step <= LONGEST_STEP_MS)) return Number.NaN;
      return values[next - 1] + ((values[next] - values[next - 1]) / step) * (time - t[next - 1]);
    });
  };
  return { t: times, x: along(sensor.x), y: along(sensor.y), z: along(sensor.z) };
}

/** The sum of two sensors, on the first one's clock. */
export function add(first: Sensor, second: Sensor): Sensor {
  const other = interpolate(second, first.t);
  const sum = (axis: keyof Sensor) => first[axis].map((value, row) => value + other[axis][row]);
  return { t: first.t, x: sum("x"), y: sum("y"), z: sum("z") };
}

export function scale({ t, x, y, z }: Sensor, factor: number): Sensor {
  const scaled = (values: number[]) => values.map((value) => value * factor);
  return { t, x: scaled(x), y: scaled(y), z: scaled(z) };
}

/** The columns of a motion file, on the accelerometer's clock. */
export function motionTable(acceleration: Sensor, rotation?: Sensor, magnetism?: Sensor) {
  const { t, x: ax, y: ay, z: az } = acceleration;
  const columnsOf = (prefix: string, sensor?: Sensor): Record<string, number[]> => {
    if (!sensor?.t.length) return {};
    const { x, y, z } = interpolate(sensor, t);
    return { [`${prefix}x`]: x, [`${prefix}y`]: y, [`${prefix}z`]: z };
  };
  return { t, ax, ay, az, ...columnsOf("g", rotation), ...columnsOf("m", magnetism) };
}

/**
 * What to add to the times at which events happened to put them on the clock that logged them.
 * The log's own times are late by an uneven delay.
 */
export function clockOffset(happened: number[], logged: number[]): number {
  const offsets = logged.map((time, row) => time - happened[row]);
  return quantiles(offsets, [0.5])[0];
}
