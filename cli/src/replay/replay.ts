import { randomBytes } from "node:crypto";
import { openDataSet, type RecordingInfo } from "@stillme/ml/offline";
import type { Api } from "@stillme/schema";
import { Stillme } from "@stillme/sdk/node";
import pMap from "p-map";
import { LockListener } from "./lock-listener.js";
import { enrollRecordings, PHONES_AT_ONCE, type Stage, untilTrained } from "./stage.js";
import { Visit } from "./visit.js";

const LIVE_BATCH_MS = 5_000;

export interface ReplayResult {
  people: number;
  /** The people who got a model. */
  owners: number;
  ownerRecordings: number;
  ownerRecordingsChallenged: number;
  takeovers: number;
  takeoversLocked: number;
  lockEventsReceived: number;
}

interface Player {
  phone: Api.ProfileInput;
  enroll: RecordingInfo[];
  test: RecordingInfo[];
}

export async function replay(
  dir: string,
  server: { url: string; secretKey: string },
  report: Stage["report"],
): Promise<ReplayResult> {
  const players = await castPlayers(dir);
  const stage = { stillme: new Stillme(server), url: server.url, report };
  const { tenant } = await stage.stillme.request<Api.Query>("{ tenant { policy { mode } } }");
  if (tenant.policy.mode === "MONITOR")
    throw new Error("This tenant only monitors, so nothing would lock. Use a tenant of its own.");
  const locks = await LockListener.start(stage.stillme);
  try {
    const owners = await enrollAll(stage, players);

    report("Playing each owner's test recordings");
    const challenges = await pMap(owners, (owner) => playAsOwner(stage, owner), PHONES_AT_ONCE);

    report("Handing each phone to the next person");
    const pairs = owners.flatMap((owner) => {
      const place = players.indexOf(owner);
      const others = [...players.slice(place + 1), ...players.slice(0, place)];
      const thief = others.find(({ test }) => test.length > 0);
      return thief ? [{ owner, thief }] : [];
    });
    const outcomes = await pMap(pairs, (pair) => takeOver(stage, pair), PHONES_AT_ONCE);
    const lockedSessions = outcomes.filter((sessionId) => sessionId !== null);

    return {
      people: players.length,
      owners: owners.length,
      ownerRecordings: challenges.flat().length,
      ownerRecordingsChallenged: challenges.flat().filter(Boolean).length,
      takeovers: pairs.length,
      takeoversLocked: lockedSessions.length,
      lockEventsReceived: await locks.countReceived(lockedSessions),
    };
  } finally {
    locks.close();
  }
}

async function castPlayers(dir: string): Promise<Player[]> {
  const run = `replay-${randomBytes(4).toString("hex")}`;
  return (await openDataSet(dir)).people.map(({ id, recordings }) => ({
    phone: { user: `${run}-${id}`, device: `${run}-${id}-phone` },
    enroll: recordings.filter(({ role }) => role === "enroll"),
    test: recordings.filter(({ role }) => role === "test"),
  }));
}

/** Gives the players who end up with a model. */
async function enrollAll(stage: Stage, players: Player[]): Promise<Player[]> {
  const { stillme, report } = stage;
  const enrolling = players.filter(({ enroll }) => enroll.length > 0);
  report(`Enrolling ${enrolling.length} people`);
  await pMap(
    enrolling,
    ({ phone, enroll }) => enrollRecordings(stage, phone, enroll),
    PHONES_AT_ONCE,
  );

  report("Waiting for the models");
  await untilTrained(stage);
  // Opening the app refits a profile to the shared space that the later people completed.
  for (const { phone } of enrolling) {
    await stillme.endSession((await stillme.startSession(phone)).session.id);
  }
  await untilTrained(stage);
  const modelled = await pMap(enrolling, (player) => hasModel(stillme, player), PHONES_AT_ONCE);
  return enrolling.filter((_, index) => modelled[index]);
}

async function hasModel(stillme: Stillme, { phone }: Player): Promise<boolean> {
  const { profile } = await stillme.request<Api.Query>(
    `query ($user: ID!, $device: ID!) {
      profile(user: $user, device: $device) { modelVersions { nodes { status } } }
    }`,
    phone,
  );
  return profile?.modelVersions.nodes.some(({ status }) => status === "ACTIVE") ?? false;
}

/** Gives, for each test recording, whether it drew a challenge. The owner passes every one. */
async function playAsOwner({ stillme, url }: Stage, { phone, test }: Player): Promise<boolean[]> {
  const challenged: boolean[] = [];
  for (const recording of test) {
    const visit = await Visit.start(stillme, url, phone);
    let challenges = 0;
    for await (const state of visit.play([recording], LIVE_BATCH_MS)) {
      if (state !== "CHALLENGE" && state !== "LOCK") continue;
      challenges++;
      await stillme.reportChallenge({ sessionId: visit.sessionId, passed: true });
    }
    await stillme.endSession(visit.sessionId);
    challenged.push(challenges > 0);
  }
  return challenged;
}

/** Gives the session if its samples locked it, and not for being copies. The thief answers no challenge. */
async function takeOver({ stillme, url }: Stage, pair: { owner: Player; thief: Player }) {
  // The owner's strong login leaves the thief no suspicion to start from.
  const visit = await Visit.start(stillme, url, { ...pair.owner.phone, enroll: true });
  let locked = false;
  for await (const state of visit.play(pair.thief.test, LIVE_BATCH_MS)) {
    locked = state === "LOCK";
    if (locked) break;
  }
  const { causes } = await stillme.endSession(visit.sessionId);
  return locked && !causes.includes("COPIED_SAMPLES") ? visit.sessionId : null;
}
