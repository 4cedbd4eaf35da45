import { z } from "zod";
import { type Page, type PageArgs, readPage } from "../api/paging.js";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { quoted, readTables, type Table } from "../operations/catalog.js";

type Row = Record<string, unknown>;

export interface ExportedRecord {
  table: string;
  json: string;
  cursor: string;
}

const PROFILES = "SELECT id FROM profiles WHERE user_id = $1";
const SESSIONS = `SELECT id FROM sessions WHERE profile_id IN (${PROFILES})`;

/** A row is the user's by the first of these columns that its table has. */
const OWNED_BY = {
  user_id: "user_id = $1",
  profile_id: `profile_id IN (${PROFILES})`,
  session_id: `session_id IN (${SESSIONS})`,
};
const OWNED_IN: Record<string, string> = {
  users: "id = $1",
  // Each page adds one of these, so an export that held them might never end.
  audit_entries: "user_id = $1 AND action <> 'exportUser'",
  reviews: `id IN (${SESSIONS})`,
  devices: "id IN (SELECT device_id FROM profiles WHERE user_id = $1)",
};

const PLACE_OF_SAMPLES: Record<string, (row: Row) => string> = {
  batches: (row) => placeOf.batch(`${row.session_id}`, `${row.stream}`, Number(row.sequence)),
  vouched_samples: (row) => placeOf.vouched(`${row.profile_id}`, `${row.id}`),
};

const position = z.tuple([z.string(), z.array(z.string())]);
const DATA_EXCEPTION = /^22/;

/** Every row that is the user's, table by table, with samples opened. */
export async function exportUser(
  tx: TenantTransaction,
  cipher: Cipher,
  userId: string,
  page: PageArgs,
): Promise<Page<ExportedRecord>> {
  const tables = (await readTables(tx.manager)).filter(conditionOf);
  const [afterTable, afterKey] = page.after == null ? [] : parseCursor(page.after, tables);
  const read = async (take: number) => {
    const records: ExportedRecord[] = [];
    for (const table of tables.slice(afterTable ? tables.indexOf(afterTable) : 0)) {
      if (records.length === take) break;
      const after = table === afterTable ? afterKey : undefined;
      const rows = await readRows(tx, table, { userId, after, take: take - records.length });
      records.push(...rows.map((row) => recordOf(table, row, cipher)));
    }
    return records;
  };
  return readPage(page, read, ({ cursor }) => cursor);
}

function conditionOf({ name, columns, ofTenant }: Table): string | undefined {
  const owner = Object.entries(OWNED_BY).find(([column]) => columns.some((c) => c.name === column));
  return ofTenant ? (OWNED_IN[name] ?? owner?.[1]) : undefined;
}

function readRows(
  tx: TenantTransaction,
  table: Table,
  { userId, after, take }: { userId: string; after?: string[]; take: number },
): Promise<Row[]> {
  // Other bytes are hashes, or models, which may hold other people's data too.
  const columns = table.columns
    .filter(({ name, type }) => type !== "bytea" || name === "sealed_samples")
    .map(({ name }) => name);
  const key = quoted(table.key);
  const rest = after ? `AND (${key}) > (${after.map((_, index) => `$${index + 3}`)})` : "";
  return tx
    .query<Row>(
      `SELECT ${quoted(columns)}, ARRAY[${table.key.map((name) => `"${name}"::text`)}] AS row_key
       FROM ${table.name} WHERE ${conditionOf(table)} ${rest} ORDER BY ${key} LIMIT $2`,
      [userId, take, ...(after ?? [])],
    )
    .catch((error) => {
      throw after && DATA_EXCEPTION.test(error.code) ? badCursor() : error;
    });
}

function recordOf({ name: table }: Table, row: Row, cipher: Cipher): ExportedRecord {
  // An actor's name is the address of a member of staff.
  const { tenant_id: _, actor_name: _staff, row_key: key, sealed_samples: sealed, ...data } = row;
  const place = PLACE_OF_SAMPLES[table]?.(row);
  if (place && sealed) data.packed = cipher.open(sealed as Buffer, place).toString("base64");
  const cursor = Buffer.from(JSON.stringify([table, key])).toString("base64url");
  return { table, json: JSON.stringify(data), cursor };
}

function parseCursor(cursor: string, tables: Table[]): [Table, string[]] {
  try {
    const [name, key] = position.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
    const table = tables.find((each) => each.name === name);
    if (table?.key.length === key.length) return [table, key];
  } catch {
    // Refused below, like a cursor of the wrong shape.
  }
  throw badCursor();
}

function badCursor(): ApiError {
  return new ApiError("BAD_CURSOR", "after is not a cursor of this export.", { field: "after" });
}
