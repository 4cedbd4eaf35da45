import { randomBytes } from "node:crypto";
import { standard } from "@stillme/ml/core";
import { createTenant, openServices, readConfig, type Services } from "@stillme/server";
import { v7 as newId } from "uuid";
import { placeOf } from "../../../server/dist/crypto/places.js";
import type { TenantTransaction } from "../../../server/dist/database/tenant-transaction.js";
import { SharedSpaceRow } from "../../../server/dist/models/model.entity.js";
import { addModelVersions } from "../../../server/dist/models/models.service.js";
import { SessionTokens } from "../../../server/dist/sessions/session-tokens.js";
import { startSession } from "../../../server/dist/sessions/sessions.service.js";
import type { Population } from "./people.js";
import type { Person } from "./people.thread.js";
import { Phone } from "./phone.js";
import type { Postgres } from "./postgres.js";

const SLOT = { family: standard.name, signal: "motion", context: "moving", amount: 64 } as const;
const USERS_PER_TRANSACTION = 100;
const USERS_PER_ANALYZE = 1_000;

export interface Installation {
  name: string;
  /** What a Stillme process needs to join it. */
  environment: Record<string, string>;
  operatorKey: string;
  tenantId: string;
  secretKey: string;
  phones: Phone[];
}

/** A database with one tenant and no users. */
export async function installEmpty(postgres: Postgres, name: string): Promise<Installation> {
  const environment = {
    DATABASE_URL: await postgres.createDatabase(name),
    STILLME_MASTER_KEY: randomBytes(32).toString("base64"),
    STILLME_LOG_LEVEL: "warn",
    NODE_ENV: "production",
  };
  const services = await openServices(readConfig(".", environment), { migrate: true });
  const tenant = await createTenant(services, "bench").finally(services.close);
  return { name, environment, operatorKey: services.secrets.operatorKey, ...tenant, phones: [] };
}

/**
 * The same with users, who each have their models and an open session. With more users than
 * people, a person is several users, each with rows and model versions of their own.
 */
export async function install(
  postgres: Postgres,
  name: string,
  { space, people }: Population,
  users: number,
): Promise<Installation> {
  const installation = await installEmpty(postgres, name);
  const { tenantId, phones, environment } = installation;
  const services = await openServices(readConfig(".", environment));
  try {
    const { database, secrets } = services;
    const spaceId = await database.inTenant(tenantId, (tx) => addSpace(tx, services, space));
    const tokens = new SessionTokens(secrets.tokenSecret);
    while (phones.length < users) {
      const last = Math.min(users, phones.length + USERS_PER_TRANSACTION);
      await database.inTenant(tenantId, async (tx) => {
        for (let user = phones.length; user < last; user++) {
          const person = people[user % people.length];
          const sessionId = await addUser(tx, services, `user-${user}`, person, spaceId);
          const { token } = await tokens.issue(tenantId, sessionId, Date.now());
          phones.push(new Phone(sessionId, token, person.walk));
        }
      });
      // Autovacuum would, were the tables not filled within its first nap.
      if (last === users || last % USERS_PER_ANALYZE === 0) await postgres.query("ANALYZE", name);
    }
    return installation;
  } finally {
    await services.close();
  }
}

async function addSpace(tx: TenantTransaction, { keyring }: Services, space: Uint8Array) {
  const id = newId();
  await tx.manager.insert(SharedSpaceRow, {
    ...SLOT,
    tenantId: tx.tenantId,
    id,
    status: "ACTIVE",
    cohort: [],
    sealedParameters: (await keyring.cipherOf(tx)).seal(space, placeOf.parameters(id)),
    createdAt: tx.now,
  });
  return id;
}

async function addUser(
  tx: TenantTransaction,
  { keyring }: Services,
  user: string,
  { solo, shared }: Person,
  spaceId: string,
): Promise<string> {
  // On sample time, since each phone sends faster than real time.
  const session = await startSession(tx, { user, device: user, consent: true, clock: "SAMPLE" });
  if (!session) throw new Error("The session did not start.");
  const version = (bytes: Uint8Array, sharedSpaceId: string | null) => ({
    ...SLOT,
    sharedSpaceId,
    inputsDigest: "",
    trainedThrough: newId(),
    outcome: { bytes },
  });
  await addModelVersions(tx, await keyring.cipherOf(tx), { ...session, id: session.profileId }, [
    version(solo, null),
    version(shared, spaceId),
  ]);
  return session.id;
}
