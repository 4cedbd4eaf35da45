import { standard, type Unit } from "@stillme/ml/core";
import type { Sighting } from "../copies/copies.js";
import { placeOf } from "../crypto/places.js";
import { addToProgress, amountsOf } from "../enrollment/progress.js";
import { ApiError } from "../errors.js";
import { updateAge } from "../minors/age-flags.js";
import type { SessionView } from "../sessions/session-view.js";
import { isEnrolling, requireOpen, type Standing, standingOf } from "../sessions/standing.js";
import type { BatchAnswer } from "./batch.entity.js";
import type { Batch } from "./decode.js";
import { type Effects, judge } from "./judge-batch.js";
import type { Stored } from "./load-group.js";
import { requirePlausibleWindow } from "./plausibility.js";
import { type Placement, placeBatch } from "./timeline.js";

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
  const lastSeenAt = new Date(now);
  const decide = (effects: Effects, tail?: Uint8Array): Decision => {
    const standing = standingOf(effects.after, now);
    return Object.assign(effects, { batch, before, placement, sightings, standing, tail });
  };
  if (!placement) return decide({ after: { ...before, lastSeenAt }, changes: [], fresh: false });

  const lastTail =
    stream && placement.continuesTail
      ? cipher.open(stream.sealedTail, placeOf.tail(batch.sessionId, batch.stream))
      : undefined;
  const { units, tail } = standard.extract(batch.samples, lastTail);
  requirePlausibleWindow(batch.samples, units);
  const { skewMs, coveredMs } = placement;
  const { ageFlag, ageEvidence } = updateAge(before, stored.minorDetector, units);
  const view = { ...before, lastSeenAt, skewMs, coveredMs, ageFlag, ageEvidence };
  const effects =
    enroll(view, batch, units, now) ??
    (await judge({ ...stored, view }, batch, placement, units, now));
  return decide(effects, tail);
}

function enroll(view: SessionView, { packed }: Batch, units: Unit[], now: number): Effects | null {
  if (!view.enrollment || !isEnrolling(view, now)) return null;
  const { id, progress } = view.enrollment;
  const added = amountsOf(units);
  const enrollment = { id, added, ...addToProgress(progress, added, packed.length) };
  return { after: view, changes: [], fresh: true, origin: "ENROLLMENT", enrollment };
}
