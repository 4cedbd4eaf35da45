import { guarded } from "../core/guarded.js";
import { LiveSession } from "../core/live-session.js";
import type { SessionOptions, Status } from "../core/options.js";
import type { NamedBatch } from "../core/outbox.js";
import { Recorders } from "../core/recorders.js";
import { SignalBoard, type Signals } from "../core/signals.js";
import { takeLoginTiming } from "./login-timing.js";
import { askForMotion, captureMotion } from "./motion.js";
import { clockTime, createPage } from "./page.js";
import { holdOver, takeHeldOver } from "./storage.js";
import { captureTouch } from "./touch.js";
import { captureTyping } from "./typing.js";

const OUTBOX_KEY = "outbox";

export interface BrowserOptions extends SessionOptions {
  onSignals?(signals: Signals): void;
  /** On iOS, ask for motion at the first tap. With false, call `askForMotion` from a tap yourself. */
  askForMotionAtFirstTap?: boolean;
}

export interface StillmeClient {
  /** Null until the server has answered. */
  readonly status: Status | null;
  readonly signals: Signals;
  askForMotion(): Promise<void>;
  /** Adds features of the surroundings, such as `{ "battery.level": 0.8 }`. */
  addContext(values: Record<string, number>): void;
  /** Sends what is recorded now, as before a payment. It resolves when all is delivered. */
  flush(): Promise<void>;
  /** Removes every listener and timer. */
  stop(): void;
}

/**
 * Starts capturing for a session. It never throws: failures go to `onError`.
 *
 * ```ts
 * const stillme = start({ url, token, onState: ({ state }) => showLock(state === "LOCK") });
 * ```
 */
export function start(options: BrowserOptions): StillmeClient {
  const listeners = new AbortController();
  const recorders = new Recorders(() => ({ width: innerWidth, height: innerHeight }));
  const board = new SignalBoard(
    guarded((signals: Signals) => options.onSignals?.(signals), options),
  );
  const page = createPage(recorders, board, listeners.signal, options);
  const owner = sessionOf(options.token);
  // What the next page of the same session is to send. It goes with any other session.
  const holdUnsent = () => holdOver(OUTBOX_KEY, { owner, batches: session.outbox.waiting });
  const session = new LiveSession(options, {
    recorders,
    now: clockTime,
    onStop() {
      listeners.abort();
      takeHeldOver(OUTBOX_KEY);
      board.setStopped();
    },
  });

  guarded(() => {
    const held = takeHeldOver<{ owner: string; batches: NamedBatch[] }>(OUTBOX_KEY);
    if (held?.owner === owner) void session.outbox.add(held.batches);
    recorders.typing.restore(takeLoginTiming());
    captureMotion(page, options.askForMotionAtFirstTap ?? true);
    captureTouch(page);
    captureTyping(page, () => {});
    const leave = () => {
      void session.flush(true);
      holdUnsent();
    };
    page.listen("pagehide", leave);
    page.listen("visibilitychange", () => document.hidden && leave());
    page.listen("online", () => session.outbox.retryNow());
    void session.flush();
  }, options)();

  return {
    get status() {
      return session.status;
    },
    get signals() {
      return board.signals;
    },
    askForMotion: () => askForMotion(board),
    addContext: guarded((values: Record<string, number>) => recorders.context.add(values), options),
    flush: () => session.flush(),
    stop() {
      session.stop();
      if (session.outbox.waiting.length > 0) holdUnsent();
    },
  };
}

/** A token is a JWT whose subject is its session. */
function sessionOf(token: string): string {
  try {
    return JSON.parse(atob((token.split(".")[1] ?? "").replace(/-/g, "+").replace(/_/g, "/"))).sub;
  } catch {
    return "";
  }
}
