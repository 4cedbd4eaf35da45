import { slotKey } from "@stillme/ml/core";
import { LRUCache } from "lru-cache";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { ActiveModel } from "../sessions/session-view.js";

const MAX_BYTES = 512 * 1024 * 1024;
/** What a family decodes from a model lives as long as its bytes, and is far larger. */
const DECODED_FACTOR = 4;
const DECODED_AT_LEAST = 256 * 1024;

export interface ReadyModel {
  id: string;
  model: Uint8Array;
  space: Uint8Array | null;
}

type HasModels = { models: ActiveModel[] };

/** Opened models, spaces and detectors by id. Versions never change, so none goes stale. */
export class ModelCache {
  readonly #bytes = new LRUCache<string, Uint8Array>({
    maxSize: MAX_BYTES,
    sizeCalculation: (bytes) => Math.max(DECODED_FACTOR * bytes.length, DECODED_AT_LEAST),
  });

  /** Fetches what is missing, and gives a look-up of each session's best model by slot key. */
  async prepare(tx: TenantTransaction, cipher: Cipher, sessions: HasModels[]) {
    const ids = sessions
      .flatMap(bestModels)
      .flatMap(({ id, sharedSpaceId }) => [id, sharedSpaceId]);
    const opened = await this.open(
      tx,
      cipher,
      ids.filter((id) => id !== null),
    );
    return (session: HasModels) => {
      const ready = new Map<string, ReadyModel>();
      for (const { id, sharedSpaceId, ...slot } of bestModels(session)) {
        const model = opened.get(id);
        const space = sharedSpaceId ? opened.get(sharedSpaceId) : null;
        // One that was deleted just now also raised the profile's revision, so this gets redone.
        if (model && space !== undefined) ready.set(slotKey(slot), { id, model, space });
      }
      return ready;
    };
  }

  async open(
    tx: TenantTransaction,
    cipher: Cipher,
    ids: string[],
  ): Promise<Map<string, Uint8Array>> {
    const opened = new Map<string, Uint8Array>();
    const missing = new Set<string>();
    for (const id of ids) {
      const bytes = this.#bytes.get(id);
      if (bytes) opened.set(id, bytes);
      else missing.add(id);
    }
    if (missing.size === 0) return opened;
    const rows = await tx.query<{ id: string; sealed: Buffer }>(
      `SELECT id, sealed_parameters AS sealed FROM model_versions WHERE id = ANY($1)
       UNION ALL SELECT id, sealed_parameters FROM shared_spaces WHERE id = ANY($1)
       UNION ALL SELECT id, sealed_parameters FROM minor_detectors WHERE id = ANY($1)`,
      [[...missing]],
    );
    for (const { id, sealed } of rows) {
      const bytes = cipher.open(sealed, placeOf.parameters(id));
      this.#bytes.set(id, bytes);
      opened.set(id, bytes);
    }
    return opened;
  }
}

/** The solo model of a slot serves only where there is none in a shared space. */
export function bestModels<Model extends ActiveModel>({ models }: { models: Model[] }): Model[] {
  const keyOf = (model: Model) => `${model.family}/${slotKey(model)}`;
  const shared = new Set(models.filter((model) => model.sharedSpaceId).map(keyOf));
  return models.filter((model) => model.sharedSpaceId || !shared.has(keyOf(model)));
}
