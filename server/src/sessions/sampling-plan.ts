import { FEATURES, type Feature } from "@stillme/ml/core";
import type { BatchAnswer } from "../ingest/batch.entity.js";
import type { SamplingPlan } from "./session-status.types.js";

const MOTION_INTERVAL_MS = 20;
/** While the owner is known, the phone sends and reads less often, and ALLOW still does not lapse. */
const RELAXED = { batchIntervalMs: 5_000, readingIntervalMs: 120_000 };
const ALERT = { batchIntervalMs: 2_560, readingIntervalMs: 60_000 };

export function samplingPlanOf({ state, unused }: BatchAnswer): SamplingPlan {
  const { batchIntervalMs, readingIntervalMs } = state === "ALLOW" ? RELAXED : ALERT;
  const intervals: Partial<Record<Feature, number | null>> = {
    // A window needs both, however low their weights: without either, no model would fit it.
    accelerometer: MOTION_INTERVAL_MS,
    gyroscope: MOTION_INTERVAL_MS,
    touch: null,
  };
  const sensors = FEATURES.flatMap((feature) => {
    const intervalMs = intervals[feature];
    if (intervalMs !== undefined) return [{ feature, intervalMs }];
    return unused.includes(feature) ? [] : [{ feature, intervalMs: readingIntervalMs }];
  });
  return { batchIntervalMs, sensors };
}
