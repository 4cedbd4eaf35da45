import { Stillme } from "@stillme/sdk/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { startCluster } from "./cluster.js";
import { Traffic } from "./traffic.js";

const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 100 });

/** Holds each commit of events for a random time, so that later transactions could overtake it. */
const SLOW_COMMITS = `
  CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_sleep(0.02 * random()); RETURN NULL; END';
  CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON events INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION dawdle()`;
const LISTENERS = "FROM pg_stat_activity WHERE application_name = 'stillme-listener'";
const UNFINISHED_JOBS = `SELECT name, state FROM pgboss.job WHERE state <> 'completed'`;
const UNTRAINED = "SELECT id FROM profiles WHERE training_done < training_requested";

test("killed processes and a lost database lose nothing, and count nothing twice", async () => {
  const cluster = await startCluster();
  const { apis, workers, postgres, secretKey, sql } = cluster;
  await sql(SLOW_COMMITS);
  const heard = apis.map(({ url }) => listen(new Stillme({ url, secretKey })));
  const traffic = await startTraffic(cluster);
  const cutListening = async () => {
    await until(async () => (await sql(`SELECT ${LISTENERS}`)).length === apis.length);
    await sql(`SELECT pg_terminate_backend(pid) ${LISTENERS}`);
  };
  const untilPhonesAreServed = async () => {
    const before = traffic.phones.map(({ acknowledged }) => acknowledged);
    await until(() => traffic.phones.every(({ acknowledged }, n) => acknowledged > before[n] + 2));
  };

  for (const worker of workers) {
    await killInMidJob(cluster, worker);
    await worker.start();
  }
  for (const api of apis) {
    await api.stop("SIGKILL");
    await untilPhonesAreServed();
    await api.start();
  }
  await postgres.stop();
  await postgres.start();
  await untilPhonesAreServed();
  await cutListening();
  await untilPhonesAreServed();
  expect(await apis[0].stop("SIGTERM")).toBe(0);
  await apis[0].start();
  await traffic.stop();
  expect(traffic.retries).toBeGreaterThan(0);

  await until(async () => (await sql(UNFINISHED_JOBS)).length === 0);
  expect(await sql(UNTRAINED)).toEqual([]);
  const retried = await sql("SELECT FROM pgboss.job WHERE retry_count > 0");
  expect(retried.length).toBeGreaterThanOrEqual(workers.length);

  const counted = await sql(`SELECT id,
      (SELECT count(*)::int FROM batches WHERE session_id = s.id) AS batches,
      (SELECT count(*)::int FROM vouched_samples WHERE session_id = s.id) AS vouched,
      (SELECT count(*)::int FROM risk_scores WHERE session_id = s.id) AS scores
    FROM sessions s`);
  for (const { id, enroll, acknowledged } of traffic.sessions) {
    const [vouched, scores] = enroll ? [acknowledged, 0] : [0, acknowledged];
    const row = counted.find((each) => each.id === id);
    expect(row).toEqual({ id, batches: acknowledged, vouched, scores });
  }

  const expectAllHeard = async () => {
    const logged = (await sql("SELECT cursor FROM events ORDER BY 1")).map(({ cursor }) => cursor);
    await until(() => heard.every((cursors) => cursors.at(-1) === logged.at(-1)));
    expect(heard).toEqual([logged, logged]);
  };
  await expectAllHeard();
  // Now that all is quiet, no later event wakes the other replica for this one.
  await cutListening();
  const sessionId = traffic.phones[0].id;
  await new Stillme({ url: apis[0].url, secretKey }).reportChallenge({ sessionId, passed: false });
  await expectAllHeard();

  for (const replica of [...apis, ...workers]) expect(await replica.stop("SIGTERM")).toBe(0);
}, 240_000);

/** The cursors that a subscriber has heard so far. */
function listen(stillme) {
  const cursors = [];
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  void (async () => {
    for await (const { cursor } of stillme.allEvents({ after: "0", signal: stop.signal }))
      cursors.push(cursor);
  })();
  return cursors;
}

/** Phones that are scored, users who enroll, and challenges that make events. */
async function startTraffic(cluster) {
  const traffic = new Traffic(cluster);
  const people = await Promise.all([1, 2, 3].map(() => traffic.enrollNext()));
  await until(async () => (await cluster.sql(UNTRAINED)).length === 0);
  const phones = await Promise.all([...people, ...people].map((each) => traffic.signIn(each)));
  for (const phone of phones) traffic.keep(50, () => traffic.walk(phone, 3));
  for (const person of [-1, -2, -3]) {
    const witness = await traffic.signIn(person);
    traffic.keep(400, () => traffic.challenge(witness));
  }
  traffic.keep(1_000, () => traffic.enrollNext());
  return Object.assign(traffic, { phones });
}

/** Keeps every job from storing its model, until this worker is seen waiting to. */
async function killInMidJob({ connect, sql }, worker) {
  const blocker = await connect();
  await blocker.query("BEGIN; LOCK model_versions IN SHARE MODE");
  const waiting = `SELECT FROM pg_stat_activity
    WHERE application_name = '${worker.name}' AND wait_event_type = 'Lock'`;
  await until(async () => (await sql(waiting)).length > 0);
  await worker.stop("SIGKILL");
  await blocker.end();
}
