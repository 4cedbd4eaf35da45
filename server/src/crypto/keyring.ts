import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { TenantSettingsRow } from "../tenants/tenant.entity.js";
import { Cipher } from "./cipher.js";
import { KEY_BYTES } from "./master-key.js";
import { placeOf } from "./places.js";

/** Each tenant's own key, which is stored only wrapped in the master key. */
export class Keyring {
  readonly #wrapping: Cipher;
  readonly #ciphers = new LRUCache<string, Cipher>({ max: 10_000 });

  constructor(wrapping: Cipher) {
    this.#wrapping = wrapping;
  }

  newWrappedKey(tenantId: string): Buffer {
    return this.#wrapping.seal(randomBytes(KEY_BYTES), placeOf.tenantKey(tenantId));
  }

  async cipherOf({ tenantId, manager }: TenantTransaction): Promise<Cipher> {
    let cipher = this.#ciphers.get(tenantId);
    if (!cipher) {
      const { wrappedKey } = await manager.findOneByOrFail(TenantSettingsRow, { tenantId });
      cipher = new Cipher(this.#wrapping.open(wrappedKey, placeOf.tenantKey(tenantId)));
      this.#ciphers.set(tenantId, cipher);
    }
    return cipher;
  }
}
