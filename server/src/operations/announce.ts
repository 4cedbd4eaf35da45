import { NOTIFY_TOPICS } from "../database/wakeups.js";
import type { Services } from "../services.js";

/** Wakes readers in every process, after a commit that wrote no event and so woke none. */
export async function announce(services: Services, topics: string[]): Promise<void> {
  for (const topic of topics) services.wakeups.wake(topic);
  if (services.dataFolder) return;
  // The change is committed, so its caller must not be told that it failed.
  await services.dataSource
    .query(NOTIFY_TOPICS, [topics])
    .catch((err) => services.logger.warn({ err }, "could not wake the other processes"));
}
