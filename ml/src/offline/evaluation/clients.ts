import type { Samples } from "@stillme/schema";
import { asReceived } from "../recordings/recording.js";

// The W3C's Device Orientation and Motion rounds to these, to hinder fingerprinting.
const ACCELERATION_STEP = 0.1;
const ROTATION_STEP = (0.1 * Math.PI) / 180;

/** What a browser would have sent: rounded motion, and no magnetometer. */
export function asFromBrowser({ motion }: Samples): Samples {
  if (!motion) return {};
  const { t, ax, ay, az, gx, gy, gz } = motion;
  const acceleration = (values: Float32Array) => rounded(values, ACCELERATION_STEP);
  const rotation = (values?: Float32Array) => values && rounded(values, ROTATION_STEP);
  return asReceived({
    motion: {
      t,
      ax: acceleration(ax),
      ay: acceleration(ay),
      az: acceleration(az),
      gx: rotation(gx),
      gy: rotation(gy),
      gz: rotation(gz),
    },
  });
}

function rounded(values: Float32Array, step: number): Float32Array {
  return values.map((value) => step * Math.round(value / step));
}
