import {
  type DecisionState,
  type Evidence,
  NO_DOUBT,
  NO_TRUST,
  slotKey,
  step,
} from "@stillme/ml/core";
import type { Signal } from "@stillme/schema";
import type { SessionView } from "../sessions/session-view.js";
import type { WorkerEvidenceRow } from "./networks.entity.js";

/** How long `standard`'s evidence waits for the chosen family's, before it stands in. */
export const STAND_IN_AFTER_MS = 10_000;
const MOST_WAITING = 200;

/** What a worker needs to know to put a batch's evidence on the session's clock. */
export interface BatchTiming {
  offset: number;
  sessionTime: number;
  late: boolean;
  continuesTail: boolean;
}

/** It waits with the profile, so that ending a session loses none. */
export interface WaitingEvidence {
  sessionId: string;
  /** On the server's clock. */
  since: number;
  evidence: Evidence;
}

/** A shadow family's detector in one session, with the signals that it has heard from. */
type Shadow = DecisionState & { signals?: Signal[] };

type Delivery = Pick<
  WorkerEvidenceRow,
  "sessionId" | "family" | "evidence" | "coveredUntil" | "modelVersionIds"
>;

/**
 * Chooses the evidence for a step. A span counts once: by the tenant's family if a worker covered it
 * while `standard`'s evidence was still waiting, and otherwise by `standard`.
 */
export function settleEvidence(
  view: Pick<SessionView, "id" | "policy" | "networks" | "waitingEvidence">,
  fromStandard: Evidence[],
  deliveries: Delivery[],
  now: number,
): { evidence: Evidence[]; waiting: WaitingEvidence[]; modelVersionIds: string[] } {
  const { id: sessionId, policy } = view;
  const ready: [sessionId: string, Evidence][] = [];
  const modelVersionIds = new Set<string>();
  let waiting = view.waitingEvidence;

  for (const delivery of deliveries.filter(({ family }) => family === policy.family)) {
    const replacing = new Set(delivery.evidence.map(nameOf));
    // Families cut motion in their own ways, but share their strokes, entries and readings.
    const isCovered = ({ sessionId, evidence }: WaitingEvidence) =>
      sessionId === delivery.sessionId &&
      (evidence.signal === "motion"
        ? evidence.end <= delivery.coveredUntil
        : replacing.has(nameOf(evidence)));
    const replaced = waiting.filter(isCovered).map(({ evidence }) => evidence);
    waiting = waiting.filter((each) => !isCovered(each));
    // A window's first half overlaps the one before, which has counted already.
    const windows = replaced.filter(({ signal }) => signal === "motion");
    const from = Math.min(...windows.map(({ start, end }) => (start + end) / 2));
    const names = new Set(replaced.map(nameOf));
    const isAwaited = (each: Evidence) =>
      each.signal === "motion" ? each.end > from : names.has(nameOf(each));
    for (const evidence of delivery.evidence.filter(isAwaited)) {
      ready.push([delivery.sessionId, evidence]);
      for (const id of delivery.modelVersionIds) modelVersionIds.add(id);
    }
  }

  const coveredSlots = view.networks.filter(({ family }) => family === policy.family).map(slotKey);
  const arrivals = fromStandard.map((evidence) => ({ sessionId, since: now, evidence }));
  const all = [...waiting, ...arrivals];
  waiting = all
    .filter(
      ({ since, evidence }) =>
        now - since < STAND_IN_AFTER_MS && coveredSlots.includes(slotKey(evidence)),
    )
    .slice(-MOST_WAITING);
  const stillWaiting = new Set(waiting);
  for (const each of all) if (!stillWaiting.has(each)) ready.push([each.sessionId, each.evidence]);

  // Another session's evidence adds to the profile's doubt, but gives this one no trust.
  const evidence = ready.map(([from, each]) =>
    from === sessionId ? each : { ...each, late: true },
  );
  return {
    evidence: evidence.sort((a, b) => a.end - b.end),
    waiting,
    modelVersionIds: [...modelVersionIds],
  };
}

function nameOf({ signal, end }: Evidence): string {
  return `${signal}/${end}`;
}

/** Steps each shadow family's own detector, which raises no event and changes nothing else. */
export function stepShadows(
  view: SessionView,
  deliveries: Delivery[],
  now: number,
): SessionView["shadows"] {
  const { policy } = view;
  const shadows: Record<string, Shadow> = { ...view.shadows };
  for (const { sessionId, family, evidence } of deliveries) {
    if (sessionId !== view.id || !policy.shadowFamilies.includes(family)) continue;
    const before = shadows[family] ?? { doubt: NO_DOUBT, trust: NO_TRUST, learning: false };
    const { state } = step(before, { kind: "samples", evidence, now }, policy);
    const signals = new Set([...(before.signals ?? []), ...evidence.map(({ signal }) => signal)]);
    shadows[family] = { ...state, signals: [...signals] };
  }
  return shadows;
}
