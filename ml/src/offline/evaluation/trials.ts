import { type KeyEntry, type Samples, spanOfSamples, type TimeSpan } from "@stillme/schema";
import { cutStrokes, newStrokeState } from "../../core/index.js";
import type { Recording } from "../recordings/recording.js";
import type { Span } from "./options.js";
import { cutIntoSpans, findStretches } from "./spans.js";

/** Half the 0.1 ms to which times are rounded: a span that ends so much later holds its last row. */
const JUST_AFTER_MS = 0.05;

export interface TrialRules {
  span: Span;
  /** The labels of the rows that make trials. Without it, all rows do. */
  labels: ReadonlySet<string> | null;
  /** A fixed text with an unusual number of keys makes no trial. */
  isUsual(entry: KeyEntry): boolean;
}

/** Cuts a test recording into its unbroken stretches, and those into consecutive trials. */
export function cutIntoTrials(recording: Recording, { span, labels, isUsual }: TrialRules) {
  const { samples } = recording;
  if (span.unit === "s") {
    const stretches = findStretches(recording, labels, 1000 * span.count);
    return { stretches, trials: stretches.flatMap((all) => cutIntoSpans(all, 1000 * span.count)) };
  }
  const stretches = labels ? findStretches(recording, labels, Infinity) : extentOf(samples);
  const events = eventsOf(samples, span.unit, isUsual).sort((a, b) => a.end - b.end);
  const trials = stretches.flatMap((stretch) => {
    const within = events.filter((event) => endsWithin(event, stretch));
    const endOf = (index: number) => (within[index]?.end ?? -Infinity) + JUST_AFTER_MS;
    return Array.from({ length: Math.floor(within.length / span.count) }, (_, trial) => {
      const first = trial * span.count;
      const start = Math.max(within[first].start, endOf(first - 1));
      return { start, end: endOf(first + span.count - 1) };
    });
  });
  return { stretches, trials };
}

/** A stroke, an entry or a reading belongs to the span in which it ends. */
export function endsWithin({ end: time }: TimeSpan, { start, end }: TimeSpan): boolean {
  return time >= start && time < end;
}

/** The one span that holds every sample, or none. */
export function extentOf(samples: Samples): TimeSpan[] {
  const span = spanOfSamples(samples);
  return span ? [{ start: span.start, end: span.end + JUST_AFTER_MS }] : [];
}

function eventsOf(samples: Samples, unit: Span["unit"], isUsual: TrialRules["isUsual"]) {
  const { touch, keys = [], context } = samples;
  if (unit === "strokes") return cutStrokes({ touch }, newStrokeState());
  const times =
    unit === "entries"
      ? keys.filter(isUsual).map(({ t }) => t)
      : [...new Set(context?.t)].map((time) => [time]);
  return times.map((t): TimeSpan => ({ start: t[0], end: t[t.length - 1] }));
}
