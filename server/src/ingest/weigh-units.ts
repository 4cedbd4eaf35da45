import {
  type Evidence,
  type Family,
  groupBySlot,
  standard,
  type Unit,
  weighEvidence,
} from "@stillme/ml/core";
import type { ReadyModel } from "../models/model-cache.js";

/** The units' evidence, on the session's clock. A slot with no model gives none. */
export async function weighUnits(units: Unit[], models: Map<string, ReadyModel>, offset: number) {
  const requests = [...groupBySlot(units)].flatMap(([key, units]) => {
    const ready = models.get(key);
    return ready ? [{ ...ready, units }] : [];
  });
  const evidence = (await weighEvidence(standard as Family, requests)).flat();
  return {
    evidence: onSessionClock(evidence, offset),
    modelVersionIds: requests.map(({ id }) => id),
  };
}

export function onSessionClock(evidence: Evidence[], offset: number): Evidence[] {
  return evidence.map((each) => ({ ...each, start: each.start + offset, end: each.end + offset }));
}
