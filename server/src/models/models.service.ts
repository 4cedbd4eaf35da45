import { standard } from "@stillme/ml/core";
import { IsNull, Not } from "typeorm";
import { v7 as newId } from "uuid";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { claimProfile, type ProfileIds } from "../profiles/profiles.service.js";
import type { FittedVersion } from "../training/training.thread.js";
import { ModelVersionRow } from "./model.entity.js";

const VERSIONS_KEPT = 3;

/** Stores new versions on a claimed profile. Each that trained replaces the active one of its line. */
export async function addModelVersions(
  tx: TenantTransaction,
  cipher: Cipher,
  { id: profileId, userId, deviceId }: ProfileIds,
  versions: FittedVersion[],
): Promise<void> {
  for (const { outcome, ...version } of versions) {
    const id = newId();
    const row = {
      ...version,
      tenantId: tx.tenantId,
      id,
      profileId,
      family: standard.name,
      createdAt: tx.now,
    };
    if ("error" in outcome) {
      await tx.manager.insert(ModelVersionRow, { ...row, status: "FAILED", error: outcome.error });
    } else {
      await retireLine(tx, row);
      const sealedParameters = cipher.seal(outcome.bytes, placeOf.parameters(id));
      const { heldOut } = outcome;
      await tx.manager.insert(ModelVersionRow, {
        ...row,
        status: "ACTIVE",
        heldOut,
        sealedParameters,
      });
    }
  }
  await tx.query(
    `DELETE FROM model_versions WHERE id IN (
       SELECT id FROM (
         SELECT id, row_number() OVER (
           PARTITION BY family, signal, context, shared_space_id IS NULL, status ORDER BY id DESC) AS age
         FROM model_versions WHERE profile_id = $1) ranked
       WHERE age > $2)`,
    [profileId, VERSIONS_KEPT],
  );
  if (versions.some(({ outcome }) => "bytes" in outcome)) {
    tx.emit({ type: "MODEL_ACTIVATED", userId, deviceId });
  }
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
