import {
  type Score,
  type StateChange,
  signalFactors,
  standard,
  step,
  type Unit,
} from "@stillme/ml/core";
import { countCopies, type Sighting } from "../copies/copies.js";
import { placeOf } from "../crypto/places.js";
import type { SampleOrigin } from "../enrollment/enrollment.entity.js";
import { type Amounts, addToProgress, amountsOf, type Progress } from "../enrollment/progress.js";
import { ApiError } from "../errors.js";
import { updateAge } from "../minors/age-flags.js";
import type { SessionView } from "../sessions/session-view.js";
import {
  decisionStateOf,
  isEnrolling,
  requireOpen,
  type Standing,
  standingOf,
} from "../sessions/standing.js";
import type { BatchAnswer } from "./batch.entity.js";
import type { Batch } from "./decode.js";
import type { Stored } from "./load-group.js";
import { requirePlausibleWindow } from "./plausibility.js";
import { type Placement, placeBatch } from "./timeline.js";
import { weighUnits } from "./weigh-units.js";

/** What a batch's samples bring about. */
interface Effects {
  after: SessionView;
  changes: StateChange[];
  score?: Score & { modelVersionIds: string[] };
  /** False for samples that are late or copied, from which nothing is learned. */
  fresh: boolean;
  /** Set if the batch goes into the profile. */
  origin?: SampleOrigin;
  enrollment?: { id: string; added: Amounts; progress: Progress; trainingDue: boolean };
}

/** All that a new batch changes, worked out before any transaction. */
export interface Decision extends Effects {
  batch: Batch;
  before: SessionView;
  standing: Standing;
  /** Null for a batch with no samples. */
  placement: Placement | null;
  tail?: Uint8Array;
  sightings: Sighting[];
}

/** The first answer, if the batch was committed before. */
export function earlierAnswer(batch: Batch, { receipt, cipher }: Stored): BatchAnswer | null {
  if (!receipt) return null;
  if (receipt.digest.equals(cipher.digest(batch.packed))) return receipt.answer;
  throw new ApiError(
    "BATCH_CONFLICT",
    `Sequence ${batch.sequence} of this stream was already sent with other samples.`,
    { field: "sequence" },
  );
}

export async function decideBatch(batch: Batch, stored: Stored, now: number): Promise<Decision> {
  const { view: before, stream, cipher, sightings } = stored;
  requireOpen(before, now);
  const placement = placeBatch(before, stream?.position, batch, now);
  const seen = { ...before, lastSeenAt: new Date(now) };
  const decide = (effects: Effects) => ({
    batch,
    before,
    placement,
    sightings,
    standing: standingOf(effects.after, now),
    ...effects,
  });
  if (!placement) return decide({ after: seen, changes: [], fresh: false });

  const lastTail =
    stream && placement.continuesTail
      ? cipher.open(stream.sealedTail, placeOf.tail(batch.sessionId, batch.stream))
      : undefined;
  const { units, tail } = standard.extract(batch.samples, lastTail);
  requirePlausibleWindow(units);
  const { skewMs, coveredMs } = placement;
  const view = { ...seen, skewMs, coveredMs, ...updateAge(before, stored.minorDetector, units) };
  const effects =
    enroll(view, batch, units, now) ??
    (await judge({ ...stored, view }, batch, placement, units, now));
  return { ...decide(effects), tail };
}

function enroll(view: SessionView, { packed }: Batch, units: Unit[], now: number): Effects | null {
  if (!view.enrollment || !isEnrolling(view, now)) return null;
  const { id, progress } = view.enrollment;
  const added = amountsOf(units);
  const enrollment = { id, added, ...addToProgress(progress, added, packed.length) };
  return { after: view, changes: [], fresh: true, origin: "ENROLLMENT", enrollment };
}

async function judge(
  stored: Stored,
  batch: Batch,
  placement: Placement,
  units: Unit[],
  now: number,
): Promise<Effects> {
  const { view, models, sightings } = stored;
  const {
    late,
    seenUntil,
    position: { offset },
  } = placement;
  const { evidence, modelVersionIds } = await weighUnits(units, models, offset);
  const copies = view.models.length > 0 ? countCopies(batch, sightings, { offset, seenUntil }) : 0;
  const effects: Effects = { after: view, changes: [], fresh: !late && copies === 0 };

  if (evidence.length > 0 || copies > 0) {
    const weights = signalFactors(view.weights);
    const observation = {
      kind: "samples",
      evidence,
      late,
      copies,
      weights,
      now: now + view.skewMs,
    } as const;
    const { state, score, events } = step(decisionStateOf(view, now), observation, view.policy);
    const opens = state.doubt.open && !view.doubt.open;
    const doubt = opens
      ? { ...state.doubt, monitored: view.policy.mode === "MONITOR" }
      : state.doubt;
    effects.after = { ...view, doubt, trust: state.trust };
    effects.changes = events;
    effects.score = { ...score, modelVersionIds };
  }
  const verified = standingOf(effects.after, now).verifiedUntil !== null;
  if (view.teaches && verified && effects.fresh) effects.origin = "AFTER_CHALLENGE";
  return effects;
}
