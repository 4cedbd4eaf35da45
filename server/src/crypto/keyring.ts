import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { FORGET_IN_AN_HOUR } from "../limits.js";
import { TenantSettingsRow } from "../tenants/tenant.entity.js";
import { Cipher } from "./cipher.js";
import { KEY_BYTES } from "./master-key.js";
import { placeOf } from "./places.js";

/** Each tenant's own key, which is stored only wrapped in the master key. */
export class Keyring {
  readonly #wrapping: Cipher;
  readonly #ciphers = new LRUCache<string, Cipher>({ ...FORGET_IN_AN_HOUR, max: 10_000 });

  constructor(wrapping: Cipher) {
    this.#wrapping = wrapping;
  }

  newWrappedKey(tenantId: string): Buffer {
    return this.#wrapping.seal(randomBytes(KEY_BYTES), placeOf.tenantKey(tenantId));
  }

  async cipherOf({ tenantId, manager }: TenantTransaction): Promise<Cipher> {
    let cipher = this.#ciphers.get(tenantId);
    if (!cipher) {
      const { wrappedKey } = (await manager.findOneBy(TenantSettingsRow, { tenantId })) ?? {};
      // A session token can outlive its tenant by a few minutes.
      if (!wrappedKey) throw new ApiError("UNAUTHENTICATED", "The tenant has been erased.");
      cipher = new Cipher(this.#wrapping.open(wrappedKey, placeOf.tenantKey(tenantId)));
      this.#ciphers.set(tenantId, cipher);
    }
    return cipher;
  }
}
