import { ENOUGH_TO_TRAIN, MAX_COHORT, MIN_COHORT, type Slot, standard } from "@stillme/ml/core";
import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { SharedSpaceRow } from "../models/model.entity.js";
import { inputsOf, networkFamiliesOf, readPolicy } from "../tenants/policy.js";

/** One member's samples count up to this many times what a first model needs. */
const MEMBER_AMOUNT_CAP = 4;

export interface Cohort {
  members: { profileId: string; userId: string }[];
  amount: number;
}

/** The most recently trained users of a slot who consent, with one profile each. */
export async function chooseCohort(
  tx: TenantTransaction,
  { signal, context }: Slot,
): Promise<Cohort> {
  const profiles = await tx.query<{ profileId: string; userId: string; amount: number }>(
    `SELECT p.id AS "profileId", p.user_id AS "userId", m.amount
     FROM model_versions m
     JOIN profiles p ON p.id = m.profile_id
     JOIN users u ON u.id = p.user_id AND u.consented_at IS NOT NULL AND NOT u.is_trial
     JOIN devices d ON d.id = p.device_id AND d.revoked_at IS NULL
     WHERE (m.family, m.signal, m.context) = ($1, $2, $3)
       AND m.status = 'ACTIVE' AND m.shared_space_id IS NULL
     ORDER BY m.id DESC LIMIT $4`,
    [standard.name, signal, context, 5 * MAX_COHORT],
  );
  const members = [...new Map(profiles.map((each) => [each.userId, each])).values()].slice(
    0,
    MAX_COHORT,
  );
  const cap = MEMBER_AMOUNT_CAP * ENOUGH_TO_TRAIN[signal];
  return { members, amount: members.reduce((sum, { amount }) => sum + Math.min(amount, cap), 0) };
}

/** Asks for the slot's space in each of the policy's families that reads its signal. */
export async function requestSpacesIfDue(tx: TenantTransaction, slot: Slot): Promise<void> {
  for (const family of [standard.name, ...networkFamiliesOf(await readPolicy(tx))]) {
    if (inputsOf(family).includes(slot.signal)) await requestSpaceIfDue(tx, family, slot);
  }
}

/** A family that was just chosen gets a space wherever `standard` has one. */
export async function requestSpacesOfNetworks(tx: TenantTransaction): Promise<void> {
  const where = { family: standard.name, status: "ACTIVE" } as const;
  for (const slot of await tx.manager.findBy(SharedSpaceRow, where))
    await requestSpacesIfDue(tx, slot);
}

/** A space is built again when its cohort has doubled, in people or in samples, or become full. */
export async function requestSpaceIfDue(
  tx: TenantTransaction,
  family: string,
  { signal, context }: Slot,
) {
  const latest = await tx.manager.findOne(SharedSpaceRow, {
    where: { family, signal, context },
    order: { id: "DESC" },
  });
  if (latest?.status === "TRAINING") return;
  const { members, amount } = await chooseCohort(tx, { signal, context });
  const grown =
    !latest ||
    amount >= 2 * latest.amount ||
    members.length >= 2 * latest.cohort.length ||
    (members.length === MAX_COHORT && latest.cohort.length < MAX_COHORT);
  if (members.length < MIN_COHORT || !grown) return;

  const [space] = await tx.query<{ id: string }>(
    `INSERT INTO shared_spaces (tenant_id, id, family, signal, context, status, cohort, amount, created_at)
     VALUES ($1, $2, $3, $4, $5, 'TRAINING', '{}', 0, $6) ON CONFLICT DO NOTHING RETURNING id`,
    [tx.tenantId, newId(), family, signal, context, tx.now],
  );
  if (space) tx.enqueue({ queue: "build-space", subjectId: space.id });
}
