import { checkAcceleration, checkWindow, type StandardUnit } from "@stillme/ml/core";
import {
  type Motion,
  SampleFormatError,
  type Samples,
  spanOfTimes,
  TouchPhase,
} from "@stillme/schema";
import { ApiError } from "../errors.js";

/** In m/s². A hard run has a median of about 15. */
const IMPOSSIBLE_MEDIAN = 60;
/** No sensor is read this often, but times in seconds look like it. */
const IMPOSSIBLE_GAP_MS = 0.25;
const FEWEST_TO_JUDGE = 25;
const JUDGED_ALONE_MS = 2_000;

/** Refuses samples that are well formed, but plainly in other units or incomplete. */
export function requirePlausible({ motion, touch }: Samples): void {
  if (touch?.phase.some((phase) => !(phase >= TouchPhase.down && phase <= TouchPhase.up))) {
    throw new SampleFormatError("touch.phase", "holds a value that is not down, move or up");
  }
  if (touch?.pointer.some(Number.isNaN))
    throw new SampleFormatError("touch.pointer", "has a missing value");
  if (!motion) return;
  requireWholeSensors(motion);
  if (motion.t.length >= FEWEST_TO_JUDGE) requireRightScale(motion);
  refuseAcceleration(checkAcceleration(motion));
}

/** For batches that are each too short to be judged alone. */
export function requirePlausibleWindow({ motion }: Samples, [first]: StandardUnit[]): void {
  const span = spanOfTimes(motion?.t);
  if (span && span.end - span.start >= JUDGED_ALONE_MS) return;
  if (first?.axes) refuseAcceleration(checkWindow({ axes: first.axes }));
}

function requireWholeSensors(motion: Motion): void {
  for (const axes of [
    ["gx", "gy", "gz"],
    ["mx", "my", "mz"],
  ] as const) {
    const missing = axes.filter((axis) => !motion[axis]);
    if (missing.length % axes.length > 0) {
      throw new SampleFormatError(
        `motion.${missing[0]}`,
        "is missing beside its sensor's other axes",
      );
    }
  }
}

function requireRightScale({ t, ax, ay, az }: Motion): void {
  const span = spanOfTimes(t);
  if (span && span.end - span.start < IMPOSSIBLE_GAP_MS * t.length) {
    throw new SampleFormatError(
      "motion.t",
      "looks like it is in seconds, and must be milliseconds",
    );
  }
  let huge = 0;
  for (let row = 0; row < t.length; row++) {
    const squared = (ax[row] as number) ** 2 + (ay[row] as number) ** 2 + (az[row] as number) ** 2;
    if (squared > IMPOSSIBLE_MEDIAN ** 2) huge++;
  }
  if (huge > t.length / 2) {
    throw new SampleFormatError("motion", "has an acceleration far too large for m/s²");
  }
}

function refuseAcceleration(problem: ReturnType<typeof checkAcceleration>): void {
  if (problem === "in-g") {
    const message = "The acceleration looks like it is in g. Send m/s²: multiply by 9.80665.";
    throw new ApiError("ACCELERATION_IN_G", message, { field: "motion" });
  }
  if (problem === "no-gravity") {
    const message = "The acceleration lacks gravity. Send m/s² with it: a phone at rest reads 9.8.";
    throw new ApiError("ACCELERATION_LACKS_GRAVITY", message, { field: "motion" });
  }
}
