import { spanOfSamples, spanOfTimes, type TimeSpan } from "@stillme/schema";
import { ApiError } from "../errors.js";
import { MAX_CLOCK_LEAD_MS } from "../limits.js";
import type { SessionView } from "../sessions/session-view.js";
import type { Batch } from "./decode.js";

/** A batch whose newest sample is older than this can add doubt, but no trust. */
const LATE_MS = 15_000;
/** Batches may overlap by this much before the device's clock counts as set back. */
const OVERLAP_MS = 1_000;

/** Tabs that are open side by side each send the same seconds. */
const STREAMS_AT_ONCE = 3;

/** Where a stream has got to. Sample times are in ms on the stream's own clock. */
export interface StreamPosition {
  sequence: number;
  /** Rises each time the stream's clock is set back. */
  run: number;
  /** The first and the newest sample of motion or touch, and how much time those have covered. */
  span: TimeSpan | null;
  coveredMs: number;
  /** Added to a sample time, it gives the session's time. */
  offset: number;
}

export interface Placement {
  position: StreamPosition;
  /** False for a batch that a later one has overtaken: it leaves the stream's tail alone. */
  inOrder: boolean;
  continuesTail: boolean;
  /** The stream had samples up to this time already. */
  seenUntil: number;
  /** When the batch ends, on the session's clock. */
  sessionTime: number;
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
  const inOrder = !before || sequence > before.sequence;
  const setBack = inOrder && !!before?.span && !!span && wasSetBack(span, before.span.end);
  const continuesTail = inOrder && !!before && !setBack;
  const seenUntil = (continuesTail ? before.span?.end : undefined) ?? -Infinity;
  const added = span ? Math.max(0, span.end - Math.max(span.start, seenUntil)) : 0;
  const coveredMs = session.coveredMs + added;
  const streamCoveredMs = (before?.coveredMs ?? 0) + added;
  const start = before?.span?.start ?? span?.start;

  let { skewMs } = session;
  let offset: number;
  if (session.clock === "SAMPLE") {
    if (continuesTail) skewMs = Math.max(skewMs, end + before.offset - now);
    offset = now + skewMs - end;
  } else {
    const elapsedMs = now - session.startedAt.getTime();
    const jump = sentAt == null ? end - (start ?? end) - elapsedMs : end - sentAt;
    requireNotAhead(
      Math.max(jump, streamCoveredMs - elapsedMs, coveredMs - STREAMS_AT_ONCE * elapsedMs),
    );
    // Without sentAt, the quickest batch so far tells how the two clocks stand.
    offset =
      sentAt == null
        ? Math.min(now - end, before?.offset ?? Infinity)
        : now - Math.max(sentAt, end);
  }

  const run = (before?.run ?? 0) + (setBack ? 1 : 0);
  const streamSpan =
    start === undefined ? null : { start, end: Math.max(span?.end ?? start, seenUntil) };
  return {
    position: { sequence, run, span: streamSpan, coveredMs: streamCoveredMs, offset },
    inOrder,
    continuesTail,
    seenUntil,
    sessionTime: end + offset,
    late: !inOrder || now + skewMs - (end + offset) > LATE_MS,
    skewMs,
    coveredMs,
  };
}

function wasSetBack({ start, end }: TimeSpan, last: number): boolean {
  return start < last - OVERLAP_MS && end <= last + OVERLAP_MS;
}

function requireNotAhead(leadMs: number): void {
  const excess = leadMs - MAX_CLOCK_LEAD_MS;
  if (excess <= 0) return;
  throw new ApiError(
    "SAMPLE_TIME_AHEAD",
    `The session's sample time is ${Math.ceil(leadMs / 1000)} s ahead of the ` +
      `server's clock, and the limit is ${MAX_CLOCK_LEAD_MS / 1000} s. Times are in milliseconds. ` +
      "If the device's clock jumped, pass sentAt.",
    { limit: MAX_CLOCK_LEAD_MS, retryAfterMs: Math.ceil(excess) },
  );
}
