import { z } from "zod";
import { shortText } from "../api/inputs.js";
import { type Page, readPage } from "../api/paging.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import type { DirectoryArgs, UserOrder } from "./directory.types.js";

export interface FoundUser {
  id: string;
  /** What it is sorted by. */
  key: string | number;
}

/** Keys are never null, so that one comparison of rows finds where a page begins. */
function sortKeyOf(order: UserOrder, descending: boolean): [sql: string, cursor: z.ZodType] {
  switch (order) {
    case "ID":
      return ["u.external_id", shortText];
    case "FIRST_SEEN":
      return ["u.id", z.uuid()];
    case "LAST_LOGIN":
      return ["coalesce(date_part('epoch', u.last_login_at), 0)", z.number()];
    case "EER":
      return [`coalesce(e.eer, ${descending ? -1 : 2})`, z.number()];
  }
}

export function findUsers(tx: TenantTransaction, args: DirectoryArgs): Promise<Page<FoundUser>> {
  const { search, order, descending, after } = args;
  const [key, keySchema] = sortKeyOf(order, descending);
  const start = after == null ? [] : parseCursor(after, keySchema);
  const [direction, beyond] = descending ? ["DESC", "<"] : ["ASC", ">"];
  return readPage(
    args,
    (take) =>
      tx.query<FoundUser>(
        `SELECT u.id, ${key} AS key FROM users u
         LEFT JOIN user_errors e ON (e.tenant_id, e.user_id) = (u.tenant_id, u.id)
         WHERE ($2 = '' OR strpos(lower(u.external_id), lower($2)) > 0)
           ${start.length > 0 ? `AND (${key}, u.id) ${beyond} ($3, $4)` : ""}
         ORDER BY key ${direction}, u.id ${direction} LIMIT $1`,
        [take, search ?? "", ...start],
      ),
    ({ key, id }) => Buffer.from(JSON.stringify([key, id])).toString("base64url"),
  );
}

function parseCursor(cursor: string, key: z.ZodType): unknown[] {
  try {
    return z.tuple([key, z.uuid()]).parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new ApiError("BAD_CURSOR", "after is not a cursor of this list.", { field: "after" });
  }
}
