import type { FindOptionsWhere } from "typeorm";
import { newestFirst, type Page, type PageArgs } from "../api/paging.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { BatchAnswer } from "../ingest/batch.entity.js";
import { samplingPlanOf } from "./sampling-plan.js";
import { SessionRow } from "./session.entity.js";
import type { SessionStatus } from "./session-status.types.js";
import { loadSessions, type SessionView } from "./session-view.js";
import type { Session } from "./sessions.types.js";
import { endOf, isEnrolling, standingOf } from "./standing.js";

export type PresentedSession = Session & SessionView;

export function presentStatus(answer: BatchAnswer): SessionStatus {
  const verifiedUntil = answer.verifiedUntil === null ? null : new Date(answer.verifiedUntil);
  return { state: answer.state, verifiedUntil, sampling: samplingPlanOf(answer) };
}

export function presentSession(view: SessionView, at: Date): PresentedSession {
  const now = at.getTime();
  const standing = standingOf(view, now);
  const end = endOf(view, now);
  return {
    ...view,
    ...standing,
    ...presentStatus(standing),
    causes: view.doubt.open ? view.doubt.causes : [],
    enrolling: isEnrolling(view, now),
    endedAt: end?.at ?? null,
    endReason: end?.reason ?? null,
  };
}

export async function presentSessions(tx: TenantTransaction, ids: string[]) {
  return (await loadSessions(tx, ids)).map((view) => presentSession(view, tx.now));
}

export async function pageOfSessions(
  tx: TenantTransaction,
  page: PageArgs,
  where: FindOptionsWhere<SessionRow>,
): Promise<Page<PresentedSession>> {
  const { nodes, pageInfo } = await newestFirst(tx.manager, SessionRow, page, where);
  const sessions = await presentSessions(
    tx,
    nodes.map(({ id }) => id),
  );
  return { nodes: sessions.sort((a, b) => (a.id < b.id ? 1 : -1)), pageInfo };
}
