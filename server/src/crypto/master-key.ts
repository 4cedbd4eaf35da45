import { hkdfSync, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Config } from "../config.js";
import { DataFolder } from "../database/embedded/data-folder.js";
import { Cipher } from "./cipher.js";

export const KEY_BYTES = 32;
export const OPERATOR_KEY_PREFIX = "stillme_op_";

/** What derives from the master key, each under a label of its own. */
export interface MasterSecrets {
  /** What it seals must also be sealed again in `rotateMasterKey`. */
  wrapping: Cipher;
  backups: Cipher;
  tokenSecret: Uint8Array;
  operatorKey: string;
  fingerprint: Buffer;
  signingSeed(tenantId: string): Buffer;
}

export async function readMasterSecrets(config: Config): Promise<MasterSecrets> {
  if (config.masterKey) return deriveSecrets(config.masterKey, "STILLME_MASTER_KEY");
  if (config.databaseUrl) {
    throw new Error(
      "With DATABASE_URL, set STILLME_MASTER_KEY too. Make one with `openssl rand -base64 32`, " +
        "and keep it: stored samples and models open with no other.",
    );
  }
  const { masterKey: path } = new DataFolder(config.dataFolder);
  if (!existsSync(path)) {
    throw new Error(`There is no master key at ${path}. Restore it, or set STILLME_MASTER_KEY.`);
  }
  return deriveSecrets(await readFile(path, "utf8"), path);
}

/** Only a new folder gets a key: beside an existing database, a new key would open nothing. */
export async function createMasterKeyIfNew(config: Config, folder: DataFolder): Promise<void> {
  if (config.masterKey || existsSync(folder.masterKey) || existsSync(folder.database)) return;
  await folder.writeDurably(folder.masterKey, `${newMasterKey()}\n`);
}

export function newMasterKey(): string {
  return randomBytes(KEY_BYTES).toString("base64");
}

export function deriveSecrets(text: string, source: string): MasterSecrets {
  const key = Buffer.from(text.trim(), "base64");
  if (key.length !== KEY_BYTES) {
    throw new Error(
      `${source} must hold 32 bytes in base64, as \`openssl rand -base64 32\` gives.`,
    );
  }
  const derive = (label: string) => Buffer.from(hkdfSync("sha256", key, "", label, KEY_BYTES));
  return {
    wrapping: new Cipher(derive("tenant keys")),
    backups: new Cipher(derive("backups")),
    tokenSecret: derive("session tokens"),
    operatorKey: OPERATOR_KEY_PREFIX + derive("operator key").toString("base64url"),
    fingerprint: derive("fingerprint"),
    signingSeed: (tenantId) => derive(`model signing/${tenantId}`),
  };
}
