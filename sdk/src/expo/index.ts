import type { Api } from "@stillme/schema";
import { sleep } from "../core/backoff.js";
import { guarded, report } from "../core/guarded.js";
import { LiveSession } from "../core/live-session.js";
import type { SessionOptions } from "../core/options.js";
import { Recorders } from "../core/recorders.js";
import { SignalBoard, type Signals } from "../core/signals.js";
import { type Guard, gestureProps } from "./gestures.js";
import type { ExpoModules, KeyValueStore } from "./modules.js";
import { captureMotion, readContext, type SensorHost } from "./sensors.js";

export { StillmeError } from "../core/errors.js";
export type { Status } from "../core/options.js";
export type { ExpoModules, Signals };

const DEVICE_KEY = "stillme.device";
const WAIT_FOR_PLAN_MS = 1_000;

export interface ExpoOptions extends SessionOptions, ExpoModules {
  onSignals?(signals: Signals): void;
}

/** The random id of this installation, kept in a store such as AsyncStorage. */
export async function deviceId(store: KeyValueStore, randomUuid: () => string): Promise<string> {
  const id = (await store.getItem(DEVICE_KEY)) ?? randomUuid();
  await store.setItem(DEVICE_KEY, id);
  return id;
}

/**
 * Starts capturing for a session. It never throws: failures go to `onError`.
 *
 * ```tsx
 * const stillme = start({ url, token, sensors, Platform, Dimensions, AppState, onState });
 * return <View {...stillme.touchProps}>…</View>;
 * ```
 */
export function start(options: ExpoOptions) {
  const stop = new AbortController();
  const now = () => performance.now();
  const recorders = new Recorders(() => options.Dimensions.get("window"));
  const board = new SignalBoard(
    guarded((signals: Signals) => options.onSignals?.(signals), options),
  );
  const host: SensorHost = { modules: options, recorders, board, now, signal: stop.signal };
  let plan: Api.SamplingPlan | undefined;

  const appState = options.AppState.addEventListener("change", (state) => {
    if (state !== "background") return session.outbox.retryNow();
    board.setMotion("in-background");
    void session.flush();
  });
  const session = new LiveSession(options, {
    recorders,
    now,
    onPlan(next) {
      plan = next;
    },
    onStop() {
      stop.abort();
      appState.remove();
      board.setStopped();
    },
  });

  const whileRunning: Guard = (run) =>
    guarded((...args) => {
      if (!stop.signal.aborted) run(...args);
    }, options);
  const followPlan = async () => {
    while (!stop.signal.aborted) {
      if (plan) await readContext(host, plan).catch((error) => report(error, options));
      const intervals = plan?.sensors.map(({ intervalMs }) => intervalMs ?? 0) ?? [];
      await sleep(Math.max(WAIT_FOR_PLAN_MS, ...intervals), stop.signal);
    }
  };
  captureMotion(host).catch((error) => report(error, options));
  void followPlan();

  return {
    ...gestureProps(host, whileRunning),
    get status() {
      return session.status;
    },
    get signals() {
      return board.signals;
    },
    addContext: whileRunning((values: Record<string, number>) => recorders.context.add(values)),
    flush: () => session.flush(),
    stop: () => session.stop(),
  };
}
