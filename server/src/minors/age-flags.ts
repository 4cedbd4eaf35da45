import { ageFlagOf, observeAge, type Unit } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { SessionView } from "../sessions/session-view.js";
import { MinorDetectorRow } from "./minor-detector.entity.js";
import type { AgeEstimate, UserAgeEstimate } from "./minors.types.js";

const SESSIONS_SUMMED = 20;

type AgeOfSession = Pick<SessionView, "ageFlag" | "ageEvidence">;

/** The session's age flag after a batch's units. */
export function updateAge(
  view: SessionView,
  detector: Uint8Array | null,
  units: Unit[],
): AgeOfSession {
  const { ageFlag, ageEvidence } = view;
  if (!units.some(({ signal }) => signal === "touch")) return { ageFlag, ageEvidence };
  if (!detector) return { ageFlag: "UNKNOWN", ageEvidence: null };
  const memory = observeAge(detector, ageEvidence, units);
  return { ageFlag: ageFlagOf(memory).flag, ageEvidence: memory };
}

export function estimateOfSession({ minorDetectorId, ageEvidence }: SessionView): AgeEstimate {
  if (minorDetectorId) return ageFlagOf(ageEvidence);
  return {
    flag: "UNKNOWN",
    confidence: null,
    whyUnknown: "NO_DETECTOR",
  };
}

export async function estimatesOfUsers(
  tx: TenantTransaction,
  ids: string[],
): Promise<(UserAgeEstimate & { id: string })[]> {
  const sessions = await tx.query<AgeOfSession & { userId: string }>(
    `SELECT * FROM unnest($1::uuid[]) "userId", LATERAL (
       SELECT s.age_flag AS "ageFlag", s.age_evidence AS "ageEvidence"
       FROM sessions s JOIN profiles p ON p.id = s.profile_id
       WHERE p.user_id = "userId" AND s.age_evidence IS NOT NULL
       ORDER BY s.age_flag = 'UNKNOWN', s.id DESC LIMIT $2) recent`,
    [ids, SESSIONS_SUMMED],
  );
  const hasDetector = await tx.manager.existsBy(MinorDetectorRow, { status: "ACTIVE" });
  const sessionsOf = (id: string) => sessions.filter(({ userId }) => userId === id);
  return ids.map((id) => ({ id, ...sumUp(sessionsOf(id), hasDetector) }));
}

function sumUp(sessions: AgeOfSession[], hasDetector: boolean): UserAgeEstimate {
  const minorSessions = sessions.filter(({ ageFlag }) => ageFlag === "LIKELY_MINOR").length;
  const adultSessions = sessions.filter(({ ageFlag }) => ageFlag === "LIKELY_ADULT").length;
  const unknown = { minorSessions, adultSessions, flag: "UNKNOWN", confidence: null } as const;
  if (!hasDetector) return { ...unknown, whyUnknown: "NO_DETECTOR" };
  if (minorSessions === adultSessions) {
    const { whyUnknown } = ageFlagOf(sessions[0]?.ageEvidence ?? null);
    return {
      ...unknown,
      whyUnknown: whyUnknown ?? "UNDECIDED",
    };
  }
  return {
    minorSessions,
    adultSessions,
    flag: minorSessions > adultSessions ? "LIKELY_MINOR" : "LIKELY_ADULT",
    confidence: Math.max(minorSessions, adultSessions) / (minorSessions + adultSessions),
    whyUnknown: null,
  };
}
