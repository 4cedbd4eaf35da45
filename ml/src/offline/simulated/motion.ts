import type { Motion } from "@stillme/schema";
import { seededRandom } from "../random.js";
import { MOVEMENTS, type Vector } from "./movements.js";
import type { Sitting } from "./sitting.js";

export interface MotionSimulation extends Sitting {
  activity: keyof typeof MOVEMENTS;
  seconds: number;
  rateHz?: number;
  gyroscope?: boolean;
}

const GRAVITY = 9.81;
/** The gyroscope's noise in rad/s, for each m/s² of the accelerometer's. */
const ROTATION_NOISE_RATIO = 0.2;

/**
 * The motion of a simulated person, the same on every call. It serves tests and demonstrations,
 * and says nothing about accuracy on real people.
 *
 * ```ts
 * const motion = simulateMotion({ person: 1, activity: "walking", seconds: 60, take: 2 });
 * ```
 */
export function simulateMotion(simulation: MotionSimulation): Motion {
  const { person, activity, seconds, take = 0, start = 0, rateHz = 50 } = simulation;
  const today = seededRandom("take", person, activity, take);
  const movement = MOVEMENTS[activity](seededRandom("habit", person, activity), today);
  const elapsed = Float64Array.from({ length: Math.round(seconds * rateHz) }, (_, i) => i / rateHz);

  const sense = (curves: typeof movement.rotation, upward: number, noise: number) => {
    const columns = curves.map(() => new Float32Array(elapsed.length));
    for (const [row, s] of elapsed.entries()) {
      const vector: Vector = [curves[0](s), curves[1](s), curves[2](s) + upward];
      for (const [axis, value] of inPhoneFrame(vector, movement.posture).entries()) {
        columns[axis][row] = value + today.normal(noise);
      }
    }
    return columns;
  };

  const t = elapsed.map((_, row) => start + (1000 * row) / rateHz);
  const [ax, ay, az] = sense(movement.acceleration, GRAVITY, movement.noise);
  if (simulation.gyroscope === false) return { t, ax, ay, az };
  const [gx, gy, gz] = sense(movement.rotation, 0, ROTATION_NOISE_RATIO * movement.noise);
  return { t, ax, ay, az, gx, gy, gz };
}

function inPhoneFrame(vector: Vector, posture: Vector): Vector {
  const turned: Vector = [...vector];
  for (const [axis, angle] of posture.entries()) {
    const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
    const [a, b, cos, sin] = [turned[first], turned[second], Math.cos(angle), Math.sin(angle)];
    turned[first] = a * cos + b * sin;
    turned[second] = b * cos - a * sin;
  }
  return turned;
}
