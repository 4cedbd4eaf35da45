import type { EntityTarget, ObjectLiteral } from "typeorm";
import type { TenantScoped, TenantTransaction } from "./tenant-transaction.js";

// One statement for any number of rows: TypeORM's builders take a parameter per value and have no
// update of many rows. Bytes go beside the rows' JSON in binary, since hex would double them.

const BYTEA_TYPE_ID = 17;
const NULL_LENGTH = -1;

/** Inserts rows; with `replace`, a row with the same key is overwritten. */
export async function insertRows<Row extends TenantScoped>(
  tx: TenantTransaction,
  entity: new () => Row,
  rows: Omit<Row, "tenantId">[],
  { replace = false } = {},
): Promise<void> {
  if (rows.length === 0) return;
  const { table, key, others, source, parameters } = describe(tx, entity, rows);
  const overwrite = others.map((column) => `${column} = EXCLUDED.${column}`);
  const onConflict = replace ? `ON CONFLICT (${key}) DO UPDATE SET ${overwrite}` : "";
  await tx.query(
    `INSERT INTO ${table} (${[...key, ...others]}) ${source} ${onConflict}`,
    parameters,
  );
}

/** Sets the given columns of the rows with the given keys. All rows must have the same columns. */
export async function updateRows<Row extends TenantScoped>(
  tx: TenantTransaction,
  entity: new () => Row,
  rows: Partial<Row>[],
): Promise<void> {
  if (rows.length === 0) return;
  const { table, key, others, source, parameters } = describe(tx, entity, rows);
  await tx.query(
    `UPDATE ${table} stored SET ${others.map((column) => `${column} = given.${column}`)}
     FROM (${source}) given
     WHERE ${key.map((column) => `stored.${column} = given.${column}`).join(" AND ")}`,
    parameters,
  );
}

function describe(
  { manager, tenantId }: TenantTransaction,
  entity: EntityTarget<ObjectLiteral>,
  rows: ObjectLiteral[],
) {
  const { tableName, columns, primaryColumns: key } = manager.dataSource.getMetadata(entity);
  const others = columns.filter((each) => !each.isPrimary && each.propertyName in (rows[0] ?? {}));
  const given = [...key, ...others];
  const binary = given.filter(({ type }) => type === "bytea");
  const plain = given.filter(({ type }) => type !== "bytea");
  const records = rows.map((row) => {
    const record: ObjectLiteral = {};
    for (const { propertyName, databaseName } of plain) record[databaseName] = row[propertyName];
    record.tenant_id = tenantId;
    return record;
  });
  const values = given.map((column) => {
    const index = binary.indexOf(column);
    const bytes = index < 0 ? "" : `($${index + 2}::bytea[])[ordinality] AS `;
    return bytes + column.databaseName;
  });
  return {
    table: tableName,
    key: key.map(({ databaseName }) => databaseName),
    others: others.map(({ databaseName }) => databaseName),
    source: `SELECT ${values} FROM json_populate_recordset(NULL::${tableName}, $1) WITH ORDINALITY`,
    parameters: [
      JSON.stringify(records),
      ...binary.map(({ propertyName }) => toByteaArray(rows.map((row) => row[propertyName]))),
    ],
  };
}

/** In the form that PostgreSQL's `array_recv` reads, since `pg` sends a Buffer as it is. */
function toByteaArray(items: (Uint8Array | null | undefined)[]): Buffer {
  const [dimensions, mayHaveNulls, firstIndex] = [1, 1, 1];
  const header = [dimensions, mayHaveNulls, BYTEA_TYPE_ID, items.length, firstIndex];
  const size = items.reduce((sum, item) => sum + 4 + (item?.length ?? 0), 4 * header.length);
  const array = Buffer.allocUnsafe(size);
  let at = 0;
  for (const number of header) at = array.writeInt32BE(number, at);
  for (const item of items) {
    at = array.writeInt32BE(item?.length ?? NULL_LENGTH, at);
    if (!item) continue;
    array.set(item, at);
    at += item.length;
  }
  return array;
}
