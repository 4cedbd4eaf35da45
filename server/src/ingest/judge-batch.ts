import { type Score, type StateChange, signalFactors, step, type Unit } from "@stillme/ml/core";
import { countCopies } from "../copies/copies.js";
import type { SampleOrigin } from "../enrollment/enrollment.entity.js";
import type { Amounts, Progress } from "../enrollment/progress.js";
import { type BatchTiming, settleEvidence, stepShadows } from "../networks/waiting-evidence.js";
import type { SessionView } from "../sessions/session-view.js";
import { decisionStateOf, standingOf } from "../sessions/standing.js";
import type { Batch } from "./decode.js";
import type { Stored } from "./load-group.js";
import type { Placement } from "./timeline.js";
import { weighUnits } from "./weigh-units.js";

/** What a batch's samples bring about. */
export interface Effects {
  after: SessionView;
  changes: StateChange[];
  score?: Score & { modelVersionIds: string[] };
  /** False for samples that are late or copied, from which nothing is learned. */
  fresh: boolean;
  /** Set if the batch goes into the profile. */
  origin?: SampleOrigin;
  /** Set if a worker is to score it with networks. */
  unscored?: BatchTiming;
  usedDeliveries?: string[];
  enrollment?: { id: string; added: Amounts; progress: Progress; trainingDue: boolean };
}

/** Scores the batch of a visit that is not enrolling, and steps its session. */
export async function judge(
  stored: Stored,
  batch: Batch,
  placement: Placement,
  units: Unit[],
  now: number,
): Promise<Effects> {
  const { view, models, sightings, deliveries } = stored;
  const {
    seenUntil,
    sessionTime,
    continuesTail,
    position: { offset },
  } = placement;
  const copies = view.models.length > 0 ? countCopies(batch, sightings, { offset, seenUntil }) : 0;
  const late = placement.late || copies > 0;
  const weighed = await weighUnits(units, models, offset);
  const { evidence, waiting, modelVersionIds } = settleEvidence(
    view,
    weighed.evidence.map((each) => ({ ...each, late })),
    deliveries,
    now,
  );
  const time = now + view.skewMs;
  const effects: Effects = {
    after: { ...view, waitingEvidence: waiting, shadows: stepShadows(view, deliveries, time) },
    changes: [],
    fresh: !late,
    usedDeliveries: deliveries.map(({ id }) => id),
  };
  if (view.networks.length > 0 && placement.inOrder) {
    effects.unscored = { offset, sessionTime, late, continuesTail };
  }

  if (evidence.length > 0 || copies > 0) {
    const observation = {
      kind: "samples",
      evidence,
      copies,
      weights: signalFactors(view.weights),
      now: time,
    } as const;
    const { state, score, events } = step(decisionStateOf(view, now), observation, view.policy);
    const opens = state.doubt.open && !view.doubt.open;
    const doubt = opens
      ? { ...state.doubt, monitored: view.policy.mode === "MONITOR" }
      : state.doubt;
    effects.after = { ...effects.after, doubt, trust: state.trust };
    effects.changes = events;
    effects.score = { ...score, modelVersionIds: [...modelVersionIds, ...weighed.modelVersionIds] };
  }
  if (view.teaches && effects.fresh && standingOf(effects.after, now).verifiedUntil !== null) {
    effects.origin = "AFTER_CHALLENGE";
  }
  return effects;
}
