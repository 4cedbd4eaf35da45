import { randomLcg, randomNormal } from "d3-random";
import { mirrorWindow, paceWindow, rotateWindow } from "../motion/disturbances.js";
import { motionFeatures } from "../motion/features.js";
import type { Disturbance } from "./tuning.js";
import type { StandardUnit } from "./units.js";

/** The windows' features after a random change that says nothing of the person. */
export function disturbedFeatures(
  windows: readonly StandardUnit[],
  { turn, mirrored, pace }: Disturbance,
): Float32Array[] {
  const normal = randomNormal.source(randomLcg(1))();
  return windows.map(({ axes, context, features }, index) => {
    if (!axes) return features;
    const turned = rotateWindow(axes, [turn * normal(), turn * normal(), turn * normal()]);
    const placed = (index * mirrored) % 1 < mirrored ? mirrorWindow(turned) : turned;
    return motionFeatures(paceWindow(placed, Math.exp(pace * normal())), context);
  });
}
