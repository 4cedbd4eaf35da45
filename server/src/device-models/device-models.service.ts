import { signalFactors, slotKey, standard } from "@stillme/ml/core";
import { DEEP_FAMILY_NAMES } from "@stillme/ml/deep/names";
import type { DeviceModelClaims } from "@stillme/schema";
import { In, IsNull } from "typeorm";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { ModelVersionRow } from "../models/model.entity.js";
import { loadSession } from "../sessions/session-view.js";
import { requireOpen, standingOf } from "../sessions/standing.js";

const LIFETIME_SECONDS = 24 * 3_600;

/**
 * The solo models, and the networks of the policy's family if the device can run them. Any other
 * model holds samples of other users.
 */
export async function readDeviceModel(
  tx: TenantTransaction,
  cipher: Cipher,
  sessionId: string,
  runnable: string[],
): Promise<DeviceModelClaims> {
  const now = tx.now.getTime();
  const view = await loadSession(tx, sessionId);
  const { policy, profileId } = view;
  requireOpen(view, now);
  if (!policy.onDeviceScoring)
    throw new ApiError("ON_DEVICE_SCORING_OFF", "The tenant's policy does not allow it.");
  const { decidedState, verifiedUntil } = standingOf(view, now);
  // With the model in hand, a thief could search for movement that passes.
  if (decidedState !== "ALLOW" && verifiedUntil === null) {
    throw new ApiError("OWNER_NOT_ESTABLISHED", "The session must be allowed or verified.");
  }
  const networks = DEEP_FAMILY_NAMES.filter(
    (name) => name === policy.family && runnable.includes(name),
  );
  const versions = await tx.manager.find(ModelVersionRow, {
    select: { id: true, family: true, signal: true, context: true, sealedParameters: true },
    where: [
      { profileId, family: standard.name, status: "ACTIVE", sharedSpaceId: IsNull() },
      { profileId, family: In(networks), status: "ACTIVE" },
    ],
  });
  const models = versions.flatMap(({ id, family, sealedParameters: sealed, ...slot }) => {
    const key = family === standard.name ? slotKey(slot) : `${family}/${slotKey(slot)}`;
    return sealed ? [[key, cipher.open(sealed, placeOf.parameters(id)).toString("base64url")]] : [];
  });
  return {
    version: 1,
    exp: Math.floor(now / 1000) + LIFETIME_SECONDS,
    challengeRate: policy.challengeRate,
    monitor: policy.mode === "MONITOR",
    weights: signalFactors(view.weights),
    models: Object.fromEntries(models),
  };
}
