import { spanOfSamples, spanOfTimes, type TimeSpan } from "@stillme/schema";
import { ApiError } from "../errors.js";
import { MAX_CLOCK_LEAD_MS } from "../limits.js";
import type { SessionView } from "../sessions/session-view.js";
import type { Batch } from "./decode.js";

/** A batch whose newest sample is older than this can add doubt, but no trust. */
const LATE_MS = 15_000;
/** Batches may overlap by this much before the device's clock counts as set back. */
const OVERLAP_MS = 1_000;

/** Where a stream has got to. Sample times are in ms on the stream's own clock. */
export interface StreamPosition {
  sequence: number;
  /** Rises each time the stream's clock is set back. */
  run: number;
  first: number;
  /** The newest sample of motion or touch. */
  last: number;
  /** Added to a sample time, it gives the session's time. */
  offset: number;
}

export interface Placement {
  position: StreamPosition;
  /** False for a batch that a later one has overtaken: it leaves the stream's tail alone. */
  inOrder: boolean;
  continuesTail: boolean;
  late: boolean;
  skewMs: number;
  coveredMs: number;
}

type SessionTimes = Pick<SessionView, "clock" | "skewMs" | "coveredMs" | "startedAt">;

/** Puts a batch on its session's clock. Null for a batch with no samples. */
export function placeBatch(
  session: SessionTimes,
  before: StreamPosition | undefined,
  { samples, sequence, sentAt }: Pick<Batch, "samples" | "sequence" | "sentAt">,
  now: number,
): Placement | null {
  const end = spanOfSamples(samples)?.end;
  if (end === undefined) return null;
  // Keys and readings may be from long before, such as the login form's, so they take up no time.
  const span = spanOfTimes(samples.motion?.t, samples.touch?.t);
  const first = before?.first ?? span?.start ?? end;
  const inOrder = !before || sequence > before.sequence;
  const setBack = inOrder && !!before && !!span && wasSetBack(span, before.last);
  const continuesTail = inOrder && !!before && !setBack;
  const seenUntil = continuesTail ? before.last : -Infinity;
  const added = span ? Math.max(0, span.end - Math.max(span.start, seenUntil)) : 0;
  const coveredMs = session.coveredMs + added;

  let { skewMs } = session;
  let offset: number;
  if (session.clock === "SAMPLE") {
    if (continuesTail) skewMs = Math.max(skewMs, end + before.offset - now);
    offset = now + skewMs - end;
  } else {
    requireNotAhead(Math.max(end - first, coveredMs), now - session.startedAt.getTime());
    // Without sentAt, the quickest batch so far tells how the two clocks stand.
    offset =
      sentAt == null
        ? Math.min(now - end, before?.offset ?? Infinity)
        : now - Math.max(sentAt, end);
  }

  const run = (before?.run ?? 0) + (setBack ? 1 : 0);
  const last = Math.max(span?.end ?? first, seenUntil);
  return {
    position: { sequence, run, first, last, offset },
    inOrder,
    continuesTail,
    late: !inOrder || now + skewMs - (end + offset) > LATE_MS,
    skewMs,
    coveredMs,
  };
}

function wasSetBack({ start, end }: TimeSpan, last: number): boolean {
  return start < last - OVERLAP_MS && end <= last + OVERLAP_MS;
}

function requireNotAhead(sampleMs: number, elapsedMs: number): void {
  const excess = sampleMs - elapsedMs - MAX_CLOCK_LEAD_MS;
  if (excess <= 0) return;
  throw new ApiError(
    "SAMPLE_TIME_AHEAD",
    `The session's sample time is ${Math.ceil((sampleMs - elapsedMs) / 1000)} s ahead of the ` +
      `server's clock, and the limit is ${MAX_CLOCK_LEAD_MS / 1000} s. Times are in milliseconds.`,
    { limit: MAX_CLOCK_LEAD_MS, retryAfterMs: Math.ceil(excess) },
  );
}
