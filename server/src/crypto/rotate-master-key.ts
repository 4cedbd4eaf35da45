import { existsSync } from "node:fs";
import { readFile, rename } from "node:fs/promises";
import type { EntityManager } from "typeorm";
import { MemberRow } from "../accounts/account.entity.js";
import type { Config } from "../config.js";
import { type DataFolder, flushPath } from "../database/embedded/data-folder.js";
import { requireMigrated } from "../database/preconditions.js";
import {
  enterTenant,
  requireAlone,
  requireExistingDatabase,
  withStorage,
} from "../operations/storage.js";
import { TenantRow, TenantSettingsRow } from "../tenants/tenant.entity.js";
import { deriveSecrets, type MasterSecrets, newMasterKey } from "./master-key.js";
import { placeOf } from "./places.js";

export interface Rotation {
  /** The file that now holds the new key, unless the key comes from the environment. */
  keyFile: string | null;
  /** Where the key that it held before is kept, since earlier backups open with no other. */
  oldKeyFile: string | null;
}

/**
 * Seals again, in one transaction, all that the master key seals. A key file is replaced after the
 * commit, so after a crash the same call finishes the work.
 */
export async function rotateMasterKey(config: Config, givenKey?: string): Promise<Rotation> {
  requireExistingDatabase(config);
  return withStorage(config, async ({ dataSource, secrets, dataFolder }) => {
    await requireMigrated(dataSource);
    const folder = config.masterKey ? null : dataFolder;
    const waiting = folder && (await readWaitingKey(folder));
    if (waiting && givenKey && waiting.trim() !== givenKey.trim()) {
      throw new Error(
        "A rotation to another key was cut off. Finish it first, without STILLME_NEW_MASTER_KEY.",
      );
    }
    const key = waiting ?? givenKey ?? (folder && newMasterKey());
    if (!key) {
      throw new Error(
        "Set STILLME_NEW_MASTER_KEY. Make it with `openssl rand -base64 32`, and keep it first.",
      );
    }
    const next = deriveSecrets(key, "STILLME_NEW_MASTER_KEY");
    if (next.fingerprint.equals(secrets.fingerprint)) {
      throw new Error("The new master key is the same as the old one.");
    }
    await folder?.writeDurably(waitingKeyPath(folder), `${key.trim()}\n`);
    await dataSource.transaction((manager) => reseal(manager, secrets, next));
    return folder ? replaceKeyFile(folder, secrets) : { keyFile: null, oldKeyFile: null };
  });
}

async function reseal(manager: EntityManager, old: MasterSecrets, next: MasterSecrets) {
  await requireAlone(manager);
  const [installation] = await manager.query(
    "SELECT master_key_fingerprint AS fingerprint FROM installation",
  );
  if (next.fingerprint.equals(installation.fingerprint)) return;
  if (!old.fingerprint.equals(installation.fingerprint)) {
    throw new Error("The master key is not the one that this database has now.");
  }
  const move = (sealed: Buffer, place: string) =>
    next.wrapping.seal(old.wrapping.open(sealed, place), place);

  for (const { id: tenantId } of await manager.find(TenantRow)) {
    await enterTenant(manager, tenantId);
    const settings = await manager.findOneByOrFail(TenantSettingsRow, { tenantId });
    const wrappedKey = move(settings.wrappedKey, placeOf.tenantKey(tenantId));
    await manager.update(TenantSettingsRow, { tenantId }, { wrappedKey });
  }
  for (const { id, sealedTotpSecret: sealed } of await manager.find(MemberRow)) {
    if (!sealed) continue;
    const sealedTotpSecret = move(sealed, placeOf.totpSecret(id));
    await manager.update(MemberRow, { id }, { sealedTotpSecret });
  }
  await manager.query("UPDATE installation SET master_key_fingerprint = $1", [next.fingerprint]);
}

async function replaceKeyFile(folder: DataFolder, old: MasterSecrets): Promise<Rotation> {
  const oldKeyFile = `${folder.masterKey}.old-${old.fingerprint.toString("hex", 0, 4)}`;
  await folder.writeDurably(oldKeyFile, await readFile(folder.masterKey, "utf8"));
  await rename(waitingKeyPath(folder), folder.masterKey);
  await flushPath(folder.path);
  return { keyFile: folder.masterKey, oldKeyFile };
}

function waitingKeyPath(folder: DataFolder): string {
  return `${folder.masterKey}.next`;
}

/** The key of a rotation that was cut off, which the database may have taken already. */
async function readWaitingKey(folder: DataFolder): Promise<string | null> {
  return existsSync(waitingKeyPath(folder)) ? readFile(waitingKeyPath(folder), "utf8") : null;
}
