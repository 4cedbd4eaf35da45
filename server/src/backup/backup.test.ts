import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import {
  createTenant,
  openServices,
  readConfig,
  readMasterSecrets,
  restoreBackup,
  writeBackup,
} from "@stillme/server";
import fc from "fast-check";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { decodeBackup, encodeBackup } from "../../dist/backup/format.js";
import { useTestApp } from "../testing/test-app.js";
import { createTestDatabase, onPostgres } from "../testing/test-database.js";
import { freshMotion } from "../testing/test-phone.js";

// The source is always embedded, so on PostgreSQL these tests move it there.
const app = useTestApp({ DATABASE_URL: "", STILLME_MASTER_KEY: "" });

let secrets;
beforeAll(async () => {
  secrets = await readMasterSecrets(app.config);
});

/** An empty database, under the same master key. */
async function newTarget() {
  const { folder, environment, drop } = await createTestDatabase();
  onTestFinished(drop);
  return readConfig(folder, {
    ...environment,
    STILLME_LOG_LEVEL: "warn",
    STILLME_MASTER_KEY: await readFile(join(app.config.dataFolder, "master.key"), "utf8"),
  });
}

async function backUp(config) {
  const output = new PassThrough();
  const [summary, chunks] = await Promise.all([writeBackup(config, output), output.toArray()]);
  return { summary, file: Buffer.concat(chunks) };
}

const decode = (chunks, by = secrets) =>
  Readable.from(decodeBackup(Readable.from(chunks), by)).toArray();
const encode = async (frames) =>
  Buffer.concat(await Readable.from(encodeBackup(frames, secrets)).toArray());

async function rowsIn(file) {
  const frames = (await decode([file])).filter(({ kind }) => kind === "rows");
  return frames.flatMap(({ table, rows }) => rows.map((row) => `${table} ${row}`)).sort();
}

test("a restored backup gives the same scores", async () => {
  const [bank, shop] = [await app.newTenant(), await app.newTenant()];
  await shop.signIn({ user: 'a "name", with \\ and {😀}\n' });
  await bank.enroll({ seconds: 70 });
  const phone = await bank.signIn();
  await phone.carry({ person: 1, seconds: 11 });
  const later = [1, 2].map((person) => ({ motion: freshMotion({ person, seconds: 20, take: 4 }) }));
  const [now, { sequence, sampleTime }] = [app.now, phone];
  const goOn = async (config) => {
    Object.assign(app, { config, now });
    Object.assign(phone, { sequence, sampleTime });
    await app.open(Number(new URL(app.url).port));
    for (const samples of later) await phone.play(samples);
    return phone.scores();
  };
  const targetConfig = await newTarget();
  await app.close();

  const { file, summary } = await backUp(app.config);
  const restored = await restoreBackup(targetConfig, Readable.from([file]));

  expect(restored).toEqual({ ...summary, tenants: 2 });
  const source = app.config;
  const scoresAfterRestore = await goOn(targetConfig);
  await app.close();
  expect(scoresAfterRestore).toEqual(await goOn(source));
  expect(scoresAfterRestore.map(({ state }) => state)).toEqual(
    expect.arrayContaining(["ALLOW", "LOCK"]),
  );
});

// Each of these steps would start the embedded database, which takes seconds.
test.runIf(onPostgres)("a restore takes every row or none, and overwrites nothing", async () => {
  const [from, to] = [await newTarget(), await newTarget()];
  const services = await openServices(from, { migrate: true });
  onTestFinished(services.close);
  await createTenant(services, "bank");
  const { file } = await backUp(from);
  const restore = (bytes) => restoreBackup(to, Readable.from([bytes]));

  await expect(restore(file.subarray(0, -60))).rejects.toThrow("The backup is incomplete");
  await restore(file);

  expect(await rowsIn((await backUp(to)).file)).toEqual(await rowsIn(file));
  await expect(restore(file)).rejects.toThrow("The database has tenants already");
});

test.runIf(onPostgres)("an older version's backup is migrated as it is restored", async () => {
  const [from, to] = [await newTarget(), await newTarget()];
  const older = await openServices(from, { migrate: true });
  onTestFinished(older.close);
  await createTenant(older, "bank");
  await older.dataSource.undoLastMigration();

  await restoreBackup(to, Readable.from([(await backUp(from)).file]));

  const restored = await openServices(to);
  onTestFinished(restored.close);
  expect(await restored.dataSource.query("SELECT name FROM tenants")).toEqual([{ name: "bank" }]);
});

const FRAMES = [{ kind: "manifest" }, { kind: "rows", rows: [["ada", null]] }];

test("a backup reads the same in pieces of any size, and no change to it goes unnoticed", async () => {
  const file = await encode(FRAMES);
  const place = fc.nat(file.length - 1);

  await fc.assert(
    fc.asyncProperty(place, fc.integer({ min: 1, max: 255 }), async (at, bits) => {
      const altered = Buffer.from(file);
      altered[at] ^= bits;
      expect(await decode([file.subarray(0, at), file.subarray(at)])).toEqual(FRAMES);
      await expect(decode([altered])).rejects.toThrow(/backup/);
      await expect(decode([file.subarray(0, at)])).rejects.toThrow("incomplete");
    }),
    { seed: 1 },
  );
});

test("a backup says so if it needs another master key", async () => {
  const other = await readMasterSecrets({ masterKey: randomBytes(32).toString("base64") });

  await expect(decode([await encode(FRAMES)], other)).rejects.toThrow("another master key");
});
