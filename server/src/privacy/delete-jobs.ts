import type { TenantTransaction } from "../database/tenant-transaction.js";

/** Deletes the tenant's rows in the job queue, finished ones too: all, or those of some subjects. */
export function deleteJobs(tx: TenantTransaction, subjectIds: string[] | null): Promise<void> {
  return tx.asLogin(async () => {
    for (const table of ["pgboss.job", "pgboss.archive"]) {
      await tx.query(
        `DELETE FROM ${table}
         WHERE ($2::text[] IS NULL OR singleton_key = ANY($2)) AND data->>'tenantId' = $1`,
        [tx.tenantId, subjectIds],
      );
    }
  });
}
