import { NO_TRUST } from "@stillme/ml/core";
import { IsNull } from "typeorm";
import { FingerprintRow } from "../copies/fingerprint.entity.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { refreshUserErrors } from "../directory/user-errors.js";
import { VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import { ModelVersionRow } from "../models/model.entity.js";
import { SessionRow } from "../sessions/session.entity.js";
import { discardTraining } from "../training/request-training.js";
import { ProfileRow } from "./profile.entity.js";
import { claimNamedProfile, type ProfileName } from "./profiles.service.js";

/** Forgets what was learned, so that the next strong login enrolls again. Open doubt stays. */
export async function resetProfile(tx: TenantTransaction, name: ProfileName): Promise<ProfileRow> {
  const profile = await claimNamedProfile(tx, name);
  const { id: profileId, userId, deviceId } = profile;
  await tx.manager.delete(VouchedSampleRow, { profileId });
  await tx.manager.delete(FingerprintRow, { profileId });
  await tx.manager.delete(ModelVersionRow, { profileId });
  await refreshUserErrors(tx, [profileId]);
  await tx.query(
    `UPDATE enrollment_sessions SET reset_at = $2, ended_at = coalesce(ended_at, $2),
       end_reason = coalesce(end_reason, 'RESET')
     WHERE profile_id = $1 AND reset_at IS NULL`,
    [profileId, tx.now],
  );
  await tx.manager.update(
    SessionRow,
    { profileId, endedAt: IsNull() },
    { trust: NO_TRUST, teaches: false },
  );
  await discardTraining(tx, profileId);
  await tx.manager.update(ProfileRow, { id: profileId }, { waitingEvidence: [] });
  tx.emit({ type: "PROFILE_RESET", userId, deviceId });
  return tx.manager.findOneByOrFail(ProfileRow, { id: profileId });
}
