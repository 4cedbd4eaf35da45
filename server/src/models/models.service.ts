import type { TrainedModel } from "@stillme/ml/core";
import { IsNull, MoreThanOrEqual, Not } from "typeorm";
import { v7 as newId } from "uuid";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { refreshUserErrors } from "../directory/user-errors.js";
import { ApiError } from "../errors.js";
import { claimProfile, type ProfileIds } from "../profiles/profiles.service.js";
import type { FittedVersion } from "../training/fit-profile.js";
import { ModelVersionRow } from "./model.entity.js";

const VERSIONS_KEPT = 3;
const LINE = "family, signal, context, shared_space_id IS NULL";

/**
 * Stores new versions on a claimed profile, and returns those that it activates. Each replaces the
 * active one of its line, unless it did worse on the same trials.
 */
export async function addModelVersions(
  tx: TenantTransaction,
  cipher: Cipher,
  { id: profileId, userId, deviceId }: ProfileIds,
  versions: FittedVersion[],
): Promise<TrainedModel[]> {
  const activated: TrainedModel[] = [];
  for (const { outcome, ...version } of versions) {
    const id = newId();
    const row = { ...version, tenantId: tx.tenantId, id, profileId, createdAt: tx.now };
    if ("error" in outcome) {
      await tx.manager.insert(ModelVersionRow, { ...row, status: "FAILED", error: outcome.error });
      continue;
    }
    const status = version.comparison?.candidateIsWorse ? "SHADOW" : "ACTIVE";
    if (status === "ACTIVE") {
      await retireLine(tx, row);
      activated.push(outcome);
    }
    const sealedParameters = cipher.seal(outcome.bytes, placeOf.parameters(id));
    await tx.manager.insert(ModelVersionRow, { ...row, status, sealedParameters });
  }
  await tx.query(
    `DELETE FROM model_versions WHERE id IN (
       SELECT id FROM (
         SELECT id, row_number() OVER (
           PARTITION BY ${LINE}, status ORDER BY id DESC) AS age
         FROM model_versions WHERE profile_id = $1) ranked
       WHERE age > $2)`,
    [profileId, VERSIONS_KEPT],
  );
  await refreshUserErrors(tx, [profileId]);
  if (activated.length > 0) tx.emit({ type: "MODEL_ACTIVATED", userId, deviceId });
  return activated;
}

/** Deletes the versions that may hold a sample, and falls back to the newest that cannot. */
export async function deleteVersionsTrainedOn(
  tx: TenantTransaction,
  profileId: string,
  sampleId: string,
): Promise<void> {
  await tx.manager.delete(ModelVersionRow, {
    profileId,
    trainedThrough: MoreThanOrEqual(sampleId),
  });
  await tx.query(
    `UPDATE model_versions SET status = 'ACTIVE' WHERE id IN (
       SELECT DISTINCT ON (${LINE}) id FROM model_versions
       WHERE profile_id = $1 AND status IN ('ACTIVE', 'RETIRED') ORDER BY ${LINE}, status, id DESC)`,
    [profileId],
  );
  await refreshUserErrors(tx, [profileId]);
}

/** Rolls back, or forward, to a version that is kept. */
export async function activateModelVersion(tx: TenantTransaction, id: string) {
  const found = await findById(tx, ModelVersionRow, id);
  const profile = found && (await claimProfile(tx, found.profileId));
  const version = profile && (await findById(tx, ModelVersionRow, id));
  if (!profile || !version) {
    throw new ApiError("MODEL_VERSION_NOT_FOUND", "There is no model version with this id.");
  }
  if (version.status === "FAILED") {
    throw new ApiError("MODEL_VERSION_UNUSABLE", "This version's training failed.");
  }
  if (version.status === "ACTIVE") return version;
  await retireLine(tx, version);
  await tx.manager.update(ModelVersionRow, { id }, { status: "ACTIVE" });
  await refreshUserErrors(tx, [profile.id]);
  tx.emit({ type: "MODEL_ACTIVATED", userId: profile.userId, deviceId: profile.deviceId });
  return { ...version, status: "ACTIVE" as const };
}

/** A line is a profile's solo versions of one slot, or its versions in shared spaces. */
type Line = Pick<ModelVersionRow, "profileId" | "family" | "signal" | "context" | "sharedSpaceId">;

async function retireLine(tx: TenantTransaction, line: Line): Promise<void> {
  const { profileId, family, signal, context } = line;
  const sharedSpaceId = line.sharedSpaceId ? Not(IsNull()) : IsNull();
  await tx.manager.update(
    ModelVersionRow,
    { profileId, family, signal, context, sharedSpaceId, status: "ACTIVE" },
    { status: "RETIRED" },
  );
}
