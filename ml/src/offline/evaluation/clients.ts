import type { ContextReadings, Motion, Samples } from "@stillme/schema";
import { groupOf } from "../../core/context/readings.js";
import { asReceived } from "../recordings/recording.js";

// The W3C's Device Orientation and Motion rounds to these, to hinder fingerprinting.
const ACCELERATION_STEP = 0.1;
const ROTATION_STEP = (0.1 * Math.PI) / 180;
const BROWSER_GROUPS = ["accelerometer", "orientation", "gyroscope", "gps", "battery"];

/** What a browser would have sent: rounded motion, no pressure or size, and keys as times alone. */
export function asFromBrowser({ motion, touch, keys, context }: Samples): Samples {
  const noContact = { pressure: undefined, size: undefined, major: undefined, minor: undefined };
  return asReceived({
    motion: motion && roundMotion(motion),
    touch: touch && { ...touch, ...noContact },
    keys: keys?.map(({ field, fixed, t }) => ({ field, fixed, t })),
    context: context && browserColumns(context),
  });
}

function roundMotion({ t, ax, ay, az, gx, gy, gz }: Motion): Motion {
  const acceleration = (values: Float32Array) => rounded(values, ACCELERATION_STEP);
  const rotation = (values?: Float32Array) => values && rounded(values, ROTATION_STEP);
  return {
    t,
    ax: acceleration(ax),
    ay: acceleration(ay),
    az: acceleration(az),
    gx: rotation(gx),
    gy: rotation(gy),
    gz: rotation(gz),
  };
}

function browserColumns({ t, columns }: ContextReadings): ContextReadings | undefined {
  const kept = [...columns].filter(([name]) => BROWSER_GROUPS.includes(groupOf(name)));
  return kept.length > 0 ? { t, columns: new Map(kept) } : undefined;
}

function rounded(values: Float32Array, step: number): Float32Array {
  return values.map((value) => step * Math.round(value / step));
}
