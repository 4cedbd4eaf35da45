import { NO_WEIGHTS, type Slot, standard, type Weights } from "@stillme/ml/core";
import { validate as isUuid } from "uuid";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { Progress } from "../enrollment/progress.js";
import { ApiError } from "../errors.js";
import type { WaitingEvidence } from "../networks/waiting-evidence.js";
import type { StoredDoubt } from "../profiles/profile.entity.js";
import { claimProfile, userInDoubtSql } from "../profiles/profiles.service.js";
import { networkFamiliesOf, type Policy, withDefaults } from "../tenants/policy.js";
import { SessionRow } from "./session.entity.js";

export interface ActiveModel extends Slot {
  id: string;
  family: string;
  sharedSpaceId: string | null;
}

/** A session with everything that its state depends on, as of one moment. */
export interface SessionView extends Omit<SessionRow, "tenantId" | "enrollmentId"> {
  userId: string;
  deviceId: string;
  revision: number;
  doubt: StoredDoubt;
  isFurtherDevice: boolean;
  userInDoubt: boolean;
  /** The enrollment that vouches for this visit, while it is open. */
  enrollment: { id: string; openedAt: number; progress: Progress } | null;
  /** Whether the profile's enrollment has ended, with no reset since. */
  enrolled: boolean;
  /** The `standard` family's, and those of the policy's other families. */
  models: ActiveModel[];
  networks: ActiveModel[];
  waitingEvidence: WaitingEvidence[];
  policy: Policy;
  weights: Weights;
  minorDetectorId: string | null;
}

const SELECT_VIEWS = `
  SELECT s.id, s.profile_id AS "profileId", s.clock, s.skew_ms AS "skewMs",
    s.covered_ms AS "coveredMs", s.trust, s.started_at AS "startedAt",
    s.last_seen_at AS "lastSeenAt", s.ended_at AS "endedAt", s.end_reason AS "endReason",
    s.teaches, s.age_flag AS "ageFlag", s.age_evidence AS "ageEvidence",
    s.marked_as_fraud_at AS "markedAsFraudAt", s.shadows, p.waiting_evidence AS "waitingEvidence",
    p.user_id AS "userId", p.device_id AS "deviceId", p.revision, p.doubt,
    p.is_further_device AS "isFurtherDevice", ${userInDoubtSql("p.user_id")} AS "userInDoubt",
    (SELECT json_build_object(
       'id', e.id, 'openedAt', 1000 * extract(epoch FROM e.opened_at), 'progress', e.progress)
     FROM enrollment_sessions e WHERE e.id = s.enrollment_id AND e.ended_at IS NULL) AS enrollment,
    EXISTS (SELECT FROM enrollment_sessions
      WHERE profile_id = p.id AND ended_at IS NOT NULL AND reset_at IS NULL) AS enrolled,
    (SELECT coalesce(json_agg(json_build_object(
       'id', m.id, 'family', m.family, 'signal', m.signal, 'context', m.context,
       'sharedSpaceId', m.shared_space_id)), '[]')
     FROM model_versions m WHERE m.profile_id = p.id AND m.status = 'ACTIVE') AS models,
    (SELECT weights FROM feature_weights WHERE user_id = p.user_id) AS weights,
    (SELECT id FROM minor_detectors WHERE status = 'ACTIVE') AS "minorDetectorId",
    (SELECT policy FROM tenant_settings) AS policy
  FROM sessions s JOIN profiles p ON p.id = s.profile_id`;

async function loadWhere(tx: TenantTransaction, condition: string, ids: readonly string[]) {
  const views = await tx.query<SessionView>(`${SELECT_VIEWS} WHERE ${condition}`, [ids]);
  return views.map((view): SessionView => {
    const policy = withDefaults(view.policy);
    const modelsOf = (families: string[]) =>
      view.models.filter(({ family }) => families.includes(family));
    const [models, networks] = [modelsOf([standard.name]), modelsOf(networkFamiliesOf(policy))];
    return { ...view, policy, models, networks, weights: view.weights ?? NO_WEIGHTS };
  });
}

export function loadSessions(
  tx: TenantTransaction,
  ids: readonly string[],
): Promise<SessionView[]> {
  return loadWhere(tx, "s.id = ANY($1)", ids.filter(isUuid));
}

/** Idle sessions are among them until a sweep records their end. */
export function loadUnendedSessions(tx: TenantTransaction, profileIds: string[]) {
  return loadWhere(tx, "s.profile_id = ANY($1) AND s.ended_at IS NULL", profileIds);
}

export async function loadSession(tx: TenantTransaction, id: string): Promise<SessionView> {
  const [view] = await loadSessions(tx, [id]);
  if (!view) throw sessionNotFound();
  return view;
}

/** Loads a session in order to change it. */
export async function claimSession(tx: TenantTransaction, id: string): Promise<SessionView> {
  const row = await findById(tx, SessionRow, id);
  if (!row) throw sessionNotFound();
  await claimProfile(tx, row.profileId);
  return loadSession(tx, id);
}

export function sessionNotFound(): ApiError {
  return new ApiError("SESSION_NOT_FOUND", "There is no session with this id.");
}
