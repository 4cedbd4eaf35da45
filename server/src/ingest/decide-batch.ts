import {
  type Evidence,
  groupBySlot,
  type Score,
  type StateChange,
  standard,
  step,
  type Unit,
  weighEvidence,
} from "@stillme/ml/core";
import { placeOf } from "../crypto/places.js";
import { addToProgress, type Progress } from "../enrollment/progress.js";
import { ApiError } from "../errors.js";
import type { SessionView } from "../sessions/session-view.js";
import type { Standing } from "../sessions/standing.js";
import { decisionStateOf, isEnrolling, requireOpen, standingOf } from "../sessions/standing.js";
import type { BatchAnswer } from "./batch.entity.js";
import type { Batch } from "./decode.js";
import type { Stored } from "./load-group.js";
import { placeBatch, type StreamPosition } from "./timeline.js";

/** All that a new batch changes, worked out before any transaction. */
export interface Decision {
  batch: Batch;
  before: SessionView;
  after: SessionView;
  standing: Standing;
  changes: StateChange[];
  stream?: { position: StreamPosition; tail: Uint8Array };
  score?: Score & { modelVersionIds: string[] };
  vouched?: { enrollmentId: string; run: number; progress: Progress; trainingDue: boolean };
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
  const { view: before, stream, cipher } = stored;
  requireOpen(before, now);
  const placement = placeBatch(before, stream?.position, batch, now);
  let after: SessionView = { ...before, lastSeenAt: new Date(now) };
  const effects: Pick<Decision, "changes" | "stream" | "score" | "vouched"> = { changes: [] };

  if (placement) {
    const { position, skewMs, coveredMs, late } = placement;
    after = { ...after, skewMs, coveredMs };
    const lastTail =
      stream && placement.continuesTail
        ? cipher.open(stream.sealedTail, placeOf.tail(batch.sessionId, batch.stream))
        : undefined;
    const { units, tail } = standard.extract(batch.samples, lastTail);
    if (placement.inOrder) effects.stream = { position, tail };

    if (before.enrollment && isEnrolling(before, now)) {
      const added = addToProgress(before.enrollment.progress, units, batch.packed.length);
      effects.vouched = { enrollmentId: before.enrollment.id, run: position.run, ...added };
    } else {
      const { evidence, modelVersionIds } = await weigh(units, stored, position.offset);
      if (evidence.length > 0) {
        const observation = { kind: "samples", evidence, late, now: now + skewMs } as const;
        const { state, score, events } = step(
          decisionStateOf(after, now),
          observation,
          after.policy,
        );
        after = { ...after, doubt: state.doubt, trust: state.trust };
        effects.changes = events;
        effects.score = { ...score, modelVersionIds };
      }
    }
  }
  return { batch, before, after, standing: standingOf(after, now), ...effects };
}

/** A slot that the user never enrolled gives no evidence. */
async function weigh(units: Unit[], { models }: Stored, offset: number) {
  const requests = [...groupBySlot(units)].flatMap(([key, units]) => {
    const ready = models.get(key);
    return ready ? [{ ...ready, units }] : [];
  });
  const evidence: Evidence[] = (await weighEvidence(standard, requests))
    .flat()
    .sort((a, b) => a.end - b.end)
    .map((each) => ({ ...each, start: each.start + offset, end: each.end + offset }));
  return { evidence, modelVersionIds: requests.map(({ id }) => id) };
}
