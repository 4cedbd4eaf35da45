import { featureFactors } from "@stillme/ml/core";
import { IsNull, Not } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { DeviceRow } from "../devices/device.entity.js";
import type { JobContext } from "../jobs/job-context.js";
import { ModelVersionRow, SharedSpaceRow } from "../models/model.entity.js";
import type { ProfileIds } from "../profiles/profiles.service.js";
import { readPolicy } from "../tenants/policy.js";
import { UserRow } from "../users/user.entity.js";
import { readWeights } from "../weights/weights.service.js";
import type { ProfileTask } from "./fit-profile.js";
import { loadVouchedBatches } from "./vouched-batches.js";

/** All that a thread needs to fit one family's models of a profile. */
export async function loadProfileTask(
  tx: TenantTransaction,
  { keyring, modelCache }: JobContext,
  { id: profileId, userId }: ProfileIds,
  family: string,
): Promise<ProfileTask> {
  const cipher = await keyring.cipherOf(tx);
  const known = await tx.manager.findBy(ModelVersionRow, {
    profileId,
    family,
    status: Not("FAILED"),
  });
  const activeVersions = known.filter(({ status }) => status === "ACTIVE");
  const currentSpaces = await tx.manager.findBy(SharedSpaceRow, { family, status: "ACTIVE" });
  const spaceIds = [
    ...currentSpaces.map(({ id }) => id),
    ...activeVersions.flatMap(({ sharedSpaceId }) => sharedSpaceId ?? []),
  ];
  return {
    userId,
    batches: await loadVouchedBatches(tx, cipher, { profileId }),
    currentSpaces,
    spaces: await modelCache.open(tx, cipher, spaceIds),
    activeVersions,
    knownDigests: known.map(({ inputsDigest }) => inputsDigest),
    featureWeights: featureFactors((await readWeights(tx, userId)).weights),
    triTraining: (await readPolicy(tx)).triTraining,
  };
}

/** Nothing more is made from the samples of a revoked device, or of a user without consent. */
export async function mayTrain(
  { manager }: TenantTransaction,
  { userId, deviceId }: ProfileIds,
): Promise<boolean> {
  return (
    (await manager.existsBy(UserRow, { id: userId, consentedAt: Not(IsNull()) })) &&
    (await manager.existsBy(DeviceRow, { id: deviceId, revokedAt: IsNull() }))
  );
}
