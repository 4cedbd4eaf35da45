import { randomBytes } from "node:crypto";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { inject } from "vitest";

const serverUrl = process.env.STILLME_TEST_DATABASE_URL;

/** Whether the tests run on a PostgreSQL server, and not on the embedded database. */
export const onPostgres = Boolean(serverUrl);

/** A database of the test's own, as a data folder and the environment that goes with it. */
export async function createTestDatabase() {
  const folder = await mkdtemp(join(tmpdir(), "stillme-test-"));
  const removeFolder = () => rm(folder, { recursive: true, force: true });
  if (!serverUrl) {
    await cp(inject("templateFolder"), folder, { recursive: true });
    return { folder, environment: {}, drop: removeFolder };
  }
  const name = `stillme_test_${randomBytes(6).toString("hex")}`;
  await administer(`CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    folder,
    environment: { DATABASE_URL: url.href, STILLME_MASTER_KEY: randomBytes(32).toString("base64") },
    async drop() {
      await removeFolder();
      await administer(`DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

async function administer(statement) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
