import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { PageArgs } from "../api/paging.js";
import { addAuditEntry, type Who, whoIs } from "../audit/audit-log.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { topicOf } from "../database/wakeups.js";
import { JOB_STATEMENT_MS } from "../limits.js";
import { announce } from "../operations/announce.js";
import { endSessionsOf } from "../sessions/end-sessions.js";
import { requireUser } from "../users/users.service.js";
import { eraseTenant } from "./erase-tenant.js";
import { eraseUser } from "./erase-user.js";
import { exportUser } from "./export-user.js";
import { UserRecordConnection } from "./privacy.types.js";

const USER = { description: "The tenant's own id for the person." };

/**
 * A transaction on one user that writes its own audit entry. The automatic one covers no query,
 * and could not name a user who has just been deleted.
 */
function onUser<Result>(
  { api, actor }: RequestContext,
  user: string,
  work: (tx: TenantTransaction, userId: string, by: Who) => Promise<Result>,
): Promise<Result> {
  const externalId = parseInput(shortText, user, "user");
  // A member of a cohort takes every other user's model in it along, which can take minutes.
  return api.database
    .withTimeout(JOB_STATEMENT_MS)
    .inTenant(actor.tenantId, async (tx) =>
      work(tx, (await requireUser(tx, externalId)).id, whoIs(actor) as Who),
    );
}

@Resolver()
export class PrivacyResolver {
  @Allow("ADMIN")
  @Query(() => UserRecordConnection, {
    description: "All that is stored about a user. Each page is audited.",
  })
  exportUser(
    @Ctx() context: RequestContext,
    @Arg("user", () => ID, USER) user: string,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return onUser(context, user, async (tx, userId, by) => {
      const records = await exportUser(tx, await context.api.keyring.cipherOf(tx), userId, page);
      await addAuditEntry(tx, { ...by, action: "exportUser", userId, details: null });
      return records;
    });
  }

  @Allow("ADMIN")
  @Mutation(() => Date, {
    description: "Deletes a user and every model made from them, for good, and gives the time.",
  })
  async eraseUser(@Ctx() context: RequestContext, @Arg("user", () => ID, USER) user: string) {
    // First and apart, so that the person's batches are refused, and do not wait for the erasure.
    await onUser(context, user, (tx, userId) => endSessionsOf(tx, { userId }, "BACKEND"));
    const { userId, at } = await onUser(context, user, async (tx, userId, by) => {
      await eraseUser(tx, userId, by);
      return { userId, at: tx.now };
    });
    await announce(context.api, [topicOf.user(userId)]);
    return at;
  }

  @Allow("operator")
  @Mutation(() => Date, {
    description: "Deletes a tenant and all its data, for good, and gives the time.",
  })
  async eraseTenant(
    @Ctx() { api }: RequestContext,
    @Arg("id", () => ID, { description: "The tenant's id." }) id: string,
    @Arg("name", { description: "Its name, so that a wrong id erases nothing." }) name: string,
  ) {
    await eraseTenant(api, id, name);
    return new Date(api.clock());
  }
}
