import {
  DEFAULT_DECISION_POLICY,
  type DecisionPolicy,
  FAMILIES,
  NO_DOUBT,
  standard,
} from "@stillme/ml/core";
import { DEEP_FAMILY_INPUTS } from "@stillme/ml/deep/names";
import type { Signal } from "@stillme/schema";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { claimOpenProfiles } from "../profiles/profiles.service.js";
import { TenantSettingsRow } from "./tenant.entity.js";

export type Mode = "ENFORCE" | "MONITOR";
export type ChallengeMethod = "PASSWORD" | "PASSKEY" | "OTHER_DEVICE" | "CODE_TO_PHONE" | "OTHER";

export interface Policy extends DecisionPolicy {
  mode: Mode;
  /** The family that decides. `standard` stands in wherever it has no model or is late. */
  family: string;
  shadowFamilies: string[];
  /** Whether what looks like someone else's is left out of a profile's training. */
  triTraining: boolean;
  allowedOrigins: string[];
  onDeviceScoring: boolean;
  /** The challenges after which a profile may learn. */
  trustedMethods: ChallengeMethod[];
  batchRetentionMinutes: number;
  scoreRetentionDays: number;
}

const DEFAULT_POLICY: Policy = {
  ...DEFAULT_DECISION_POLICY,
  mode: "ENFORCE",
  family: standard.name,
  shadowFamilies: [],
  triTraining: false,
  allowedOrigins: [],
  onDeviceScoring: false,
  trustedMethods: ["PASSWORD", "PASSKEY", "OTHER_DEVICE"],
  batchRetentionMinutes: 60,
  scoreRetentionDays: 30,
};

export function withDefaults(changes: Partial<Policy>): Policy {
  return { ...DEFAULT_POLICY, ...changes };
}

const INPUTS = new Map<string, readonly Signal[]>([
  ...FAMILIES.map(({ name, inputs }) => [name, inputs] as const),
  ...Object.entries(DEEP_FAMILY_INPUTS),
]);

export const FAMILY_NAMES = [...INPUTS.keys()];

export function inputsOf(family: string): readonly Signal[] {
  return INPUTS.get(family) ?? [];
}

/** The families that run in a worker for this policy. */
export function networkFamiliesOf({ family, shadowFamilies }: Policy): string[] {
  return [...new Set([family, ...shadowFamilies])].filter((name) => name !== standard.name);
}

export async function readPolicy({ manager, tenantId }: TenantTransaction): Promise<Policy> {
  return withDefaults((await manager.findOneByOrFail(TenantSettingsRow, { tenantId })).policy);
}

export async function updatePolicy(
  tx: TenantTransaction,
  changes: Partial<Policy>,
): Promise<Policy> {
  const { mode } = await readPolicy(tx);
  await tx.query("UPDATE tenant_settings SET policy = policy || $1", [changes]);
  if (changes.mode === "ENFORCE" && mode === "MONITOR") {
    await claimOpenProfiles(tx);
    // Nobody was asked about this doubt, so switching over must not lock them all out.
    await tx.query(
      "UPDATE profiles SET doubt = $1, revision = revision + 1 WHERE doubt->'monitored' = 'true'",
      [NO_DOUBT],
    );
  }
  return readPolicy(tx);
}
