import { setTimeout as sleep } from "node:timers/promises";
import { simulateMotion, simulateTouch, simulateTyping } from "@stillme/ml/offline";
import { cutIntoBatches, type Samples } from "@stillme/schema";
import { type Api, SampleSender, Stillme } from "@stillme/sdk/node";
import { installEmpty } from "./installation.js";
import { BATCH_MS } from "./people.thread.js";
import { Rig } from "./rig.js";

// The bytes that PostgreSQL holds for a user's enrollment and for each later visit, by table, with
// indexes. Everything goes through the API and the worker.

const USERS = 12;
const ENROLLING_VISITS = 10;
const LATER_VISITS = 10;
const VISIT_SECONDS = 40;
const DATABASE = "storage";

await Rig.run(async (rig) => {
  const installation = await installEmpty(rig.postgres, DATABASE);
  const { url } = await rig.startApi(installation, { worker: true });
  const stillme = new Stillme({ url, secretKey: installation.secretKey });
  let visits = 0;

  async function everyoneVisits(times: number): Promise<void> {
    for (const last = visits + times; visits < last; visits++) {
      await Promise.all(Array.from({ length: USERS }, (_, person) => visit(person, visits)));
      while ((await stillme.request<Api.Query>("{ tenant { training } }")).tenant.training)
        await sleep(200);
    }
  }

  async function visit(person: number, take: number): Promise<void> {
    const profile = { user: `simulated-${person}`, device: `phone-${person}` };
    const login = { ...profile, consent: true, enroll: true, clock: "SAMPLE" } as const;
    const { token, session } = await stillme.startSession(login);
    const sender = new SampleSender({ url, token });
    for (const batch of cutIntoBatches(samplesOf(person, take), BATCH_MS)) await sender.send(batch);
    await stillme.endSession(session.id);
  }

  async function measure(): Promise<Map<string, number>> {
    await rig.postgres.query("VACUUM FULL", DATABASE);
    const rows = await rig.postgres.query<{ name: string; bytes: number }>(
      `SELECT relname AS name, pg_total_relation_size(relid)::int AS bytes
       FROM pg_stat_user_tables WHERE schemaname = 'public'`,
      DATABASE,
    );
    return new Map(rows.map(({ name, bytes }) => [name, bytes]));
  }

  const empty = await measure();
  await everyoneVisits(ENROLLING_VISITS);
  const enrolled = await measure();
  await everyoneVisits(LATER_VISITS);
  const visited = await measure();

  const table: Record<string, object> = {};
  for (const [name, atFirst] of empty) {
    const [middle, atLast] = [enrolled.get(name) ?? 0, visited.get(name) ?? 0];
    if (atLast === atFirst) continue;
    table[name] = {
      "KB per enrollment": Math.round((middle - atFirst) / USERS / 100) / 10,
      "KB per later visit": Math.round((atLast - middle) / USERS / LATER_VISITS / 100) / 10,
    };
  }
  console.table(table);
});

/** A password, and then swipes and taps, walking on one visit and sitting on the next. */
function samplesOf(person: number, take: number): Samples {
  const sitting = { person, take, seconds: VISIT_SECONDS };
  return {
    motion: simulateMotion({ ...sitting, activity: take % 2 ? "sitting" : "walking" }),
    touch: simulateTouch(sitting),
    keys: simulateTyping({ person, take, text: "password", entries: 1 }),
  };
}
