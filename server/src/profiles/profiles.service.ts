import { NO_DOUBT } from "@stillme/ml/core";
import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { ProfileRow } from "./profile.entity.js";

/** A profile as the tenant names it, by its own ids. */
export interface ProfileName {
  user: string;
  device: string;
}

export type ProfileIds = Pick<ProfileRow, "id" | "userId" | "deviceId">;

/**
 * Comes before any change to a profile or what hangs on it. It holds off other writers, and makes
 * a batch that was scored on the earlier state be scored again.
 */
export async function claimProfile(tx: TenantTransaction, id: string): Promise<ProfileRow> {
  await tx.manager.increment(ProfileRow, { id }, "revision", 1);
  return tx.manager.findOneByOrFail(ProfileRow, { id });
}

/** In the order of their ids, so that two callers cannot hold each other up. */
export async function claimProfilesOf(
  tx: TenantTransaction,
  where: { userId: string } | { deviceId: string },
): Promise<string[]> {
  const profiles = await tx.manager.find(ProfileRow, { where, order: { id: "ASC" } });
  for (const { id } of profiles) await claimProfile(tx, id);
  return profiles.map(({ id }) => id);
}

/** Makes every batch that is being scored be scored again, after a change to the whole tenant. */
export async function claimOpenProfiles(tx: TenantTransaction): Promise<void> {
  await tx.query(
    `UPDATE profiles SET revision = revision + 1 WHERE id IN (
         SELECT id FROM profiles WHERE id IN (SELECT profile_id FROM sessions WHERE ended_at IS NULL)
         ORDER BY id FOR NO KEY UPDATE)`,
  );
}

export async function claimNamedProfile(tx: TenantTransaction, name: ProfileName) {
  const profile = await findProfile(tx, name);
  if (!profile) throw new ApiError("PROFILE_NOT_FOUND", "This user has not used this device.");
  return claimProfile(tx, profile.id);
}

/** The caller holds the user's row, so nobody else creates the same profile meanwhile. */
export async function claimOrCreateProfile(
  tx: TenantTransaction,
  userId: string,
  deviceId: string,
): Promise<ProfileRow> {
  const known = await tx.manager.findOneBy(ProfileRow, { userId, deviceId });
  if (known) return claimProfile(tx, known.id);

  const profile: ProfileRow = {
    tenantId: tx.tenantId,
    id: newId(),
    userId,
    deviceId,
    revision: 0,
    doubt: NO_DOUBT,
    waitingEvidence: [],
    isFurtherDevice: await tx.manager.existsBy(ProfileRow, { userId }),
    trainingRequested: 0,
    trainingDone: 0,
    createdAt: tx.now,
  };
  await tx.manager.insert(ProfileRow, profile);
  if (profile.isFurtherDevice) tx.emit({ type: "NEW_DEVICE", userId, deviceId });
  return profile;
}

export async function findProfile(
  tx: TenantTransaction,
  { user, device }: ProfileName,
): Promise<ProfileRow | null> {
  return tx.manager
    .createQueryBuilder(ProfileRow, "profile")
    .where("profile.userId = (SELECT id FROM users WHERE external_id = :user)", { user })
    .andWhere("profile.deviceId = (SELECT id FROM devices WHERE external_id = :device)", { device })
    .getOne();
}

/** An SQL condition: the user has open doubt that they could clear: not monitored, nor on a revoked device. */
export function userInDoubtSql(userId: string): string {
  return `EXISTS (SELECT FROM profiles doubted
    WHERE doubted.user_id = ${userId} AND doubted.doubt->>'open' IS NOT NULL
      AND doubted.doubt->'monitored' IS DISTINCT FROM 'true'
      AND EXISTS (SELECT FROM devices WHERE id = doubted.device_id AND revoked_at IS NULL))`;
}

export async function isUserInDoubt(tx: TenantTransaction, userId: string): Promise<boolean> {
  return (await tx.query(`SELECT WHERE ${userInDoubtSql("$1")}`, [userId])).length > 0;
}
