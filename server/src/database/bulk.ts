import type { EntityTarget, ObjectLiteral } from "typeorm";
import type { TenantScoped, TenantTransaction } from "./tenant-transaction.js";

// One statement with one parameter for any number of rows: TypeORM's builders take a parameter
// per value and have no update of many rows.

/** Inserts rows; with `replace`, a row with the same key is overwritten. */
export async function insertRows<Row extends TenantScoped>(
  tx: TenantTransaction,
  entity: new () => Row,
  rows: Omit<Row, "tenantId">[],
  { replace = false } = {},
): Promise<void> {
  if (rows.length === 0) return;
  const { table, key, others, source, json } = describe(tx, entity, rows);
  const overwrite = others.map((column) => `${column} = EXCLUDED.${column}`);
  const onConflict = replace ? `ON CONFLICT (${key}) DO UPDATE SET ${overwrite}` : "";
  await tx.query(`INSERT INTO ${table} SELECT * FROM ${source} ${onConflict}`, [json]);
}

/** Sets the given columns of the rows with the given keys. All rows must have the same columns. */
export async function updateRows<Row extends TenantScoped>(
  tx: TenantTransaction,
  entity: new () => Row,
  rows: Partial<Row>[],
): Promise<void> {
  if (rows.length === 0) return;
  const { table, key, others, source, json } = describe(tx, entity, rows);
  await tx.query(
    `UPDATE ${table} stored SET ${others.map((column) => `${column} = given.${column}`)}
     FROM ${source} given
     WHERE ${key.map((column) => `stored.${column} = given.${column}`).join(" AND ")}`,
    [json],
  );
}

function describe(
  { manager, tenantId }: TenantTransaction,
  entity: EntityTarget<ObjectLiteral>,
  rows: ObjectLiteral[],
) {
  const { tableName, columns } = manager.dataSource.getMetadata(entity);
  const given = columns.filter(({ propertyName }) => propertyName in (rows[0] ?? {}));
  const records = rows.map((row) => {
    const record: ObjectLiteral = { tenant_id: tenantId };
    for (const { propertyName, databaseName } of given) {
      const value = row[propertyName];
      record[databaseName] = Buffer.isBuffer(value) ? `\\x${value.toString("hex")}` : value;
    }
    return record;
  });
  return {
    table: tableName,
    key: columns.filter(({ isPrimary }) => isPrimary).map(({ databaseName }) => databaseName),
    others: given.filter(({ isPrimary }) => !isPrimary).map(({ databaseName }) => databaseName),
    source: `json_populate_recordset(NULL::${tableName}, $1)`,
    json: JSON.stringify(records),
  };
}
