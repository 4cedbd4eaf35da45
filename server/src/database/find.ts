import type { FindOptionsWhere } from "typeorm";
import { validate as isUuid } from "uuid";
import type { TenantRecord, TenantTransaction } from "./tenant-transaction.js";

/** Finds a row by an id from a caller, which may be any text. */
export async function findById<Row extends TenantRecord>(
  tx: TenantTransaction,
  entity: new () => Row,
  id: string,
): Promise<Row | null> {
  return isUuid(id) ? tx.manager.findOneBy(entity, { id } as FindOptionsWhere<Row>) : null;
}
