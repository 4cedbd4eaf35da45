import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createTestDatabase, onPostgres } from "../../testing/test-database.js";
import { openDurablePglite } from "./durable-pglite.js";

test.skipIf(onPostgres)("a commit returns only after its log is flushed to disk", async () => {
  const { folder, drop } = await createTestDatabase();
  const database = await openDurablePglite(join(folder, "database"));
  onTestFinished(() => database.close().then(drop));
  const flushed = [];
  const fsync = fs.fsyncSync;
  const spy = vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    flushed.push(fs.fstatSync(descriptor).ino);
    fsync(descriptor);
  });

  await database.exec("CREATE TABLE kept (n int)");
  spy.mockRestore();

  const log = join(folder, "database", "pg_wal");
  const segments = fs.readdirSync(log).map((name) => fs.statSync(join(log, name)).ino);
  expect(flushed.some((inode) => segments.includes(inode))).toBe(true);
});
