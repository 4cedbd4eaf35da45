import { isDeepStrictEqual } from "node:util";
import {
  type Feature,
  isChangeHeld,
  NO_WEIGHTS,
  type Weights,
  withAgreement,
  withFeedback,
  withMeasured,
} from "@stillme/ml/core";
import type { Signal } from "@stillme/schema";
import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { isUserInDoubt } from "../profiles/profiles.service.js";
import { requestTraining } from "../training/request-training.js";
import { FeatureWeightsRow, type WeightCause, WeightChangeRow } from "./weights.entity.js";

export async function readWeights(
  { manager, tenantId }: TenantTransaction,
  userId: string,
): Promise<FeatureWeightsRow> {
  const untouched = {
    tenantId,
    userId,
    revision: 0,
    weights: NO_WEIGHTS,
    pinHash: null,
    pinAttempts: 0,
  };
  return (await manager.findOneBy(FeatureWeightsRow, { userId })) ?? untouched;
}

/** Holds the user's row until the transaction ends. Claim profiles first, where both are needed. */
export async function claimWeights(
  tx: TenantTransaction,
  userId: string,
): Promise<FeatureWeightsRow> {
  await tx.query(
    `INSERT INTO feature_weights (tenant_id, user_id, revision, weights, pin_attempts)
     VALUES ($1, $2, 0, $3, 0) ON CONFLICT (tenant_id, user_id) DO UPDATE SET user_id = $2`,
    [tx.tenantId, userId, NO_WEIGHTS],
  );
  return readWeights(tx, userId);
}

export async function recordSeparation(
  tx: TenantTransaction,
  userId: string,
  separations: Record<string, number>[],
) {
  await changeWeights(tx, userId, "MEASURED", (weights) => withMeasured(weights, separations));
}

export async function applyFeedback(
  tx: TenantTransaction,
  userId: string,
  doubted: Signal[],
  passed: boolean,
) {
  const cause = passed ? "PASSED_CHALLENGE" : "FAILED_CHALLENGE";
  await changeWeights(tx, userId, cause, (weights) => withFeedback(weights, doubted, passed));
}

/** Changes no weight by itself, since whoever holds the phone can reach the app's ranking screen. */
export function proposeRanking(tx: TenantTransaction, userId: string, ranking: Feature[]) {
  return changeWeights(tx, userId, "RANKED", (weights) => ({
    ...weights,
    ranking: ranking.length > 0 ? ranking : null,
  }));
}

export async function agreeToWeights(tx: TenantTransaction, userId: string, revision: number) {
  await requireNoDoubt(tx, userId);
  const profiles = await tx.manager.findBy(ProfileRow, { userId });
  await requestTraining(
    tx,
    profiles.map(({ id }) => id),
  );
  if ((await claimWeights(tx, userId)).revision !== revision) {
    throw new ApiError(
      "WEIGHTS_CHANGED",
      "The weights have changed since this revision. Show them again.",
    );
  }
  tx.emit({ type: "WEIGHTS_AGREED", userId });
  return changeWeights(tx, userId, "AGREED", withAgreement);
}

export async function requireNoDoubt(tx: TenantTransaction, userId: string): Promise<void> {
  if (await isUserInDoubt(tx, userId)) {
    throw new ApiError(
      "USER_IN_DOUBT",
      "The user has open doubt. They must pass a challenge first.",
    );
  }
}

async function changeWeights(
  tx: TenantTransaction,
  userId: string,
  cause: WeightCause,
  apply: (weights: Weights) => Weights,
): Promise<FeatureWeightsRow> {
  const before = await claimWeights(tx, userId);
  const weights = apply(before.weights);
  if (isDeepStrictEqual(weights, before.weights)) return before;
  const revision = before.revision + 1;
  await tx.manager.update(FeatureWeightsRow, { userId }, { weights, revision });
  await tx.manager.insert(WeightChangeRow, {
    tenantId: tx.tenantId,
    userId,
    id: newId(),
    cause,
    weights,
    changedAt: tx.now,
  });
  if (isChangeHeld(weights) && !isChangeHeld(before.weights))
    tx.emit({ type: "WEIGHTS_HELD", userId });
  return { ...before, weights, revision };
}
