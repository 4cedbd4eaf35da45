import type { KeyEntry } from "@stillme/schema";
import { Recorders } from "../core/recorders.js";
import { SignalBoard } from "../core/signals.js";
import { clockTime, createPage } from "./page.js";
import { holdOver, takeHeldOver } from "./storage.js";
import { captureTyping } from "./typing.js";

const KEY = "login";
/** Older typing was another attempt, perhaps another person's. */
const KEPT_MS = 120_000;

type Held = Omit<KeyEntry, "t"> & { t: number[] };

let stopHolding: (() => void) | undefined;

/**
 * Keeps the rhythm of the login form's password in this tab until `start` has a token, on this page
 * or the next. Nothing is sent before then. Call it only once the user has consented.
 */
export function holdLoginTiming({ consent }: { consent: boolean }): () => void {
  stopHolding?.();
  if (!consent) {
    takeHeldOver(KEY);
    return () => {};
  }
  const stop = new AbortController();
  const page = createPage(new Recorders(() => screen), new SignalBoard(() => {}), stop.signal, {});
  const hold = () => {
    page.recorders.typing.finish();
    // Only the attempt that succeeded, which is the last, is the owner's.
    const entry = page.recorders.typing
      .take(clockTime())
      ?.filter(({ fixed }) => fixed)
      .at(-1);
    if (entry) holdOver(KEY, { ...entry, t: Array.from(entry.t) } satisfies Held);
  };
  captureTyping(page, hold);
  page.listen("pagehide", hold);
  stopHolding = () => {
    hold();
    stop.abort();
  };
  return stopHolding;
}

export function takeLoginTiming(): KeyEntry[] {
  stopHolding?.();
  const held = takeHeldOver<Held>(KEY);
  const isRecent = held && clockTime() - (held.t.at(-1) ?? 0) < KEPT_MS;
  return isRecent ? [{ ...held, t: Float64Array.from(held.t) }] : [];
}
