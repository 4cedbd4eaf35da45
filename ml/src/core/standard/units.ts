import type { Samples } from "@stillme/schema";
import { randomLcg, randomNormal } from "d3-random";
import type { Extraction } from "../family.js";
import { motionFeatures } from "../motion/features.js";
import { rotateWindow } from "../motion/rotation.js";
import { isMoving } from "../motion/window-shape.js";
import { cutWindows, type RawWindow } from "../motion/windows.js";

export interface StandardUnit extends RawWindow {
  features: Float32Array;
}

export function extractUnits({ motion }: Samples, tail?: Uint8Array): Extraction<StandardUnit> {
  const windows = cutWindows(motion, tail);
  const units = windows.units.map((unit) => ({ ...unit, features: motionFeatures(unit.axes) }));
  return { units, tail: windows.tail };
}

/** How much a disturbance counts beside the variation that a person shows by themselves. */
export const DISTURBANCE_WEIGHT = 3;
/** In radians, per axis. */
const ROTATION_SPREAD = Math.PI / 3;

/**
 * The units' features after a change that says nothing of the person: a phone that sits another
 * way in the pocket. There is none for a still phone, whose posture is the signal.
 */
export function disturbedFeatures(units: readonly StandardUnit[]): Float32Array[] {
  if (!isMoving(units[0].context)) return [];
  const angle = randomNormal.source(randomLcg(1))(0, ROTATION_SPREAD);
  return units.map(({ axes }) => motionFeatures(rotateWindow(axes, [angle(), angle(), angle()])));
}
