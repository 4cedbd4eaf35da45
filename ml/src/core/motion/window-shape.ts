import { mean, spread } from "../math/statistics.js";
import { AXES } from "./resampler.js";

export const WINDOW_FRAMES = 128;
export const HOP_FRAMES = 64;

/** In m/s², on every axis. A looser cut drops much of real sitting. */
const FLAT_SPREAD = 0.02;
/** The tangent of the largest tilt that counts as level, about 5°. */
const LEVEL_SLOPE = 0.09;
/** In m/s². Steps change the size of acceleration; turning the phone in the hand does not. */
export const MOVING_SPREAD = 1;

/** Regroups a window's frames by axis, leaving out a gyroscope that is missing or constant. */
export function toAxes(frames: Float32Array): Float32Array {
  const axes = new Float32Array(frames.length);
  const length = frames.length / AXES;
  for (let frame = 0; frame < length; frame++) {
    for (let axis = 0; axis < AXES; axis++) {
      axes[axis * length + frame] = frames[frame * AXES + axis];
    }
  }
  const rotation = splitAxes(axes, length).slice(3);
  const usable = !rotation.every(isConstant) && !Number.isNaN(mean(rotation[0]));
  return usable ? axes : axes.slice(0, 3 * length);
}

export function splitAxes(axes: Float32Array, length = WINDOW_FRAMES): Float32Array[] {
  const views: Float32Array[] = [];
  for (let at = 0; at < axes.length; at += length) {
    views.push(axes.subarray(at, at + length));
  }
  return views;
}

/** Whether the phone lies on a table, or its sensor is stuck. Neither says who holds it. */
export function isFlat(axes: Float32Array, length: number): boolean {
  const acceleration = splitAxes(axes, length).slice(0, 3);
  if (acceleration.some((axis) => spread(axis) >= FLAT_SPREAD)) return false;
  const [x, y, z] = acceleration.map(mean);
  return Math.hypot(x, y) <= LEVEL_SLOPE * Math.abs(z) || acceleration.every(isConstant);
}

/** "moving" or "still", with "-no-gyro" added where the window has no rotation. */
export function contextOf(axes: Float32Array, length: number): string {
  const [x, y, z, gyroscope] = splitAxes(axes, length);
  const size = sizes(x, y, z);
  // Both halves must move: a jolt, such as sitting down, is unlike anyone's gait.
  const halves = [size.subarray(0, length / 2), size.subarray(length / 2)];
  const moving = halves.every((half) => spread(half) > MOVING_SPREAD);
  if (gyroscope) return moving ? "moving" : "still";
  return moving ? "moving-no-gyro" : "still-no-gyro";
}

export function isMoving(context: string): boolean {
  return context.startsWith("moving");
}

export function sizes(x: Float32Array, y: Float32Array, z: Float32Array): Float32Array {
  const result = new Float32Array(x.length);
  for (let i = 0; i < x.length; i++) result[i] = Math.sqrt(x[i] ** 2 + y[i] ** 2 + z[i] ** 2);
  return result;
}

function isConstant(values: Float32Array): boolean {
  return values.every((value) => value === values[0]);
}
