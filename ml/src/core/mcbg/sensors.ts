import { spread } from "../math/statistics.js";
import { logBetween, type MotionLog } from "../motion/motion-log.js";
import { AXES } from "../motion/resampler.js";
import { MOVING_SPREAD } from "../motion/window-shape.js";
import { type Press, SAME_TIME_MS } from "./presses.js";

export const SENSORS = ["accelerometer", "gyroscope", "orientation"] as const;
export type Sensor = (typeof SENSORS)[number];

/** Three axes and their size. NaN is a missing value. */
type Reading = [number, number, number, number];

const DEGREES = 180 / Math.PI;
/** An older sample does not tell how the phone is held. */
const STALE_MS = 1000;
const GAIT_MS = 2500;
const FEWEST_GAIT_SAMPLES = 12;

/** The newest sample at a time, in dm/s², °/s and degrees. Orientation is worked out from gravity. */
export function readSensors(log: MotionLog, time: number): Record<Sensor, Reading> {
  const { values } = logBetween(log, time - STALE_MS, time + SAME_TIME_MS);
  const [x, y, z, gx, gy, gz] = values.length > 0 ? values.subarray(-AXES) : [];
  const reading = (axes: number[], unit: number): Reading => {
    const [a, b, c] = axes.map((value) => unit * value);
    return [a, b, c, Math.hypot(a, b, c)];
  };
  const [pitch, roll] = [Math.atan2(y, Math.hypot(x, z)), Math.atan2(-x, z)];
  return {
    accelerometer: reading([x, y, z], 10),
    gyroscope: reading([gx, gy, gz], DEGREES),
    orientation: reading([pitch, roll, Math.atan2(Math.hypot(x, y), z)], DEGREES),
  };
}

/** Whether the person was walking as they pressed. With too little motion to tell, they were not. */
export function isOnTheMove({ log, end }: Press): boolean {
  const { t, values } = logBetween(log, end - GAIT_MS, end);
  const sizes = Array.from(t, (_, row) =>
    Math.hypot(...values.subarray(AXES * row, AXES * row + 3)),
  );
  return sizes.length >= FEWEST_GAIT_SAMPLES && spread(sizes) > MOVING_SPREAD;
}
