import type { Signal } from "@stillme/schema";
import { newestFirst, type Page, type PageArgs } from "../api/paging.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { RiskScoreRow } from "./risk-score.entity.js";
import type { RiskScore } from "./scores.types.js";

export async function pageOfScores(
  tx: TenantTransaction,
  sessionId: string,
  page: PageArgs,
): Promise<Page<RiskScore>> {
  const { nodes, pageInfo } = await newestFirst(tx.manager, RiskScoreRow, page, { sessionId });
  const partsOf = ({ parts }: RiskScoreRow) =>
    Object.entries(parts).map(([signal, evidence]) => ({ signal: signal as Signal, evidence }));
  return { nodes: nodes.map((score) => ({ ...score, parts: partsOf(score) })), pageInfo };
}
