import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Logger } from "../logger.js";
import { WAKE_CHANNEL, type Wakeups } from "./wakeups.js";

const PROBE_MS = 5_000;
const RECONNECT_MS = 500;

/** Passes other processes' commits on to this one's readers, until the result is called. */
export function relayNotifications(
  url: string,
  wakeups: Wakeups,
  logger: Logger,
): () => Promise<void> {
  const stop = new AbortController();
  const running = (async () => {
    while (!stop.signal.aborted) {
      await listenUntilBroken(url, wakeups, stop.signal).catch((err) => {
        if (!stop.signal.aborted) logger.warn({ err }, "lost the LISTEN connection");
      });
      if (!stop.signal.aborted) await sleep(RECONNECT_MS);
    }
  })();
  return () => {
    stop.abort();
    return running;
  };
}

async function listenUntilBroken(url: string, wakeups: Wakeups, stop: AbortSignal): Promise<void> {
  const client = new pg.Client({
    connectionString: url,
    application_name: "stillme-listener",
    connectionTimeoutMillis: PROBE_MS,
    query_timeout: PROBE_MS,
  });
  const broken = new AbortController();
  const signal = AbortSignal.any([stop, broken.signal]);
  client.on("error", (error) => broken.abort(error));
  client.on("notification", ({ payload }) => wakeups.wake(payload ?? ""));
  try {
    await client.connect();
    await client.query(`LISTEN ${WAKE_CHANNEL}`);
    // Whatever was announced while nobody listened is in the tables.
    wakeups.wakeAll();
    // A LISTEN connection can die silently, so keep asking.
    for (;;) {
      await sleep(PROBE_MS, undefined, { signal });
      await client.query("SELECT 1");
    }
  } finally {
    await client.end();
  }
}
