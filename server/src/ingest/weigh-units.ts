import {
  type Evidence,
  type Family,
  groupBySlot,
  standard,
  type Unit,
  weighBySlot,
} from "@stillme/ml/core";
import type { ModelFinder, ReadyModel } from "../models/model-cache.js";

/** The units' evidence, on the session's clock. */
export async function weighUnits(units: Unit[], findModel: ModelFinder, offset: number) {
  const models = new Map<string, ReadyModel>();
  for (const key of groupBySlot(units).keys()) {
    const model = findModel(key);
    if (model) models.set(key, model);
  }
  const { evidence, used } = await weighBySlot(standard as Family, units, models);
  return {
    evidence: onSessionClock(evidence, offset),
    modelVersionIds: used.map(({ id }) => id),
  };
}

export function onSessionClock(evidence: Evidence[], offset: number): Evidence[] {
  return evidence.map((each) => ({ ...each, start: each.start + offset, end: each.end + offset }));
}
