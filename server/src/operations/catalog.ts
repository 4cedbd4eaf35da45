import type { EntityManager } from "typeorm";

export interface Table {
  name: string;
  /** Without those that the database computes. */
  columns: { name: string; type: string }[];
  key: string[];
  /** The tables that its foreign keys point to. */
  parents: string[];
  /** Whether row-level security shows it to one tenant at a time. */
  ofTenant: boolean;
}

/** Stillme's tables as the database lists them, each after its parents. A new one needs no word here. */
export async function readTables(manager: EntityManager): Promise<Table[]> {
  const tables: Table[] = await manager.query(`
    SELECT relname AS name, relrowsecurity AS "ofTenant",
      (SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, NULL))
         ORDER BY attnum)
       FROM pg_attribute
       WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns,
      ARRAY(SELECT attname::text FROM pg_constraint, unnest(conkey) WITH ORDINALITY k (number, place)
        JOIN pg_attribute ON attrelid = c.oid AND attnum = number
        WHERE conrelid = c.oid AND contype = 'p' ORDER BY place) AS key,
      ARRAY(SELECT confrelid::regclass::text FROM pg_constraint
        WHERE conrelid = c.oid AND contype = 'f' AND confrelid <> c.oid AND conparentid = 0) AS parents
    FROM pg_class c
    WHERE relkind IN ('r', 'p') AND NOT relispartition AND relname <> 'migrations'
      AND relnamespace = to_regnamespace(quote_ident(current_schema()))
    ORDER BY relname`);
  const ordered = new Set<Table>();
  const add = (table: Table) => {
    for (const parent of tables.filter(({ name }) => table.parents.includes(name))) add(parent);
    ordered.add(table);
  };
  tables.forEach(add);
  return [...ordered];
}

export function quoted(names: string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}
