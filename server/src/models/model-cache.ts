import { slotKey } from "@stillme/ml/core";
import { LRUCache } from "lru-cache";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { FORGET_IN_AN_HOUR } from "../limits.js";
import type { ActiveModel } from "../sessions/session-view.js";

const MAX_OPENED_BYTES = 192 * 1024 * 1024;
const MAX_DECODED_BYTES = 192 * 1024 * 1024;
/** A family decodes bytes to floats, and for every signal but motion adds a background of its own. */
const DECODED_FACTOR = 6;
const OWN_BACKGROUND_BYTES = 256 * 1024;
/**
 * With more phones than fit, each model would be evicted before its next batch, and the collector
 * pays dearly for what lives that long. So a full cache takes only one new model in this many.
 */
const KEEP_ONE_IN = 16;
/** A user's own model gives its place up soon after their visit. What is shared stays. */
const VISIT_MS = 120_000;

export interface ReadyModel {
  id: string;
  model: Uint8Array;
  space: Uint8Array | null;
}

/** A session's best model for a slot key. Asking for one counts as decoding it. */
export type ModelFinder = (key: string) => ReadyModel | undefined;

type HasModels = { models: ActiveModel[] };

/** Opened models, spaces and detectors by id. Versions never change, so none goes stale. */
export class ModelCache {
  readonly #opened = new LRUCache<string, Uint8Array>({
    ...FORGET_IN_AN_HOUR,
    maxSize: MAX_OPENED_BYTES,
    sizeCalculation: (bytes) => Math.max(1, bytes.length),
  });
  /**
   * What a family decodes lives as long as the array that it was given. So it gets a view, whose
   * eviction frees that and keeps the far smaller bytes.
   */
  readonly #decoded = new LRUCache<string, Uint8Array>({
    ...FORGET_IN_AN_HOUR,
    maxSize: MAX_DECODED_BYTES,
  });
  #missesWhileFull = 0;

  /** Fetches what is missing, and gives each session's models. */
  async prepare(tx: TenantTransaction, cipher: Cipher, sessions: HasModels[]) {
    const ids = sessions
      .flatMap(bestModels)
      .flatMap(({ id, sharedSpaceId }) => (sharedSpaceId ? [id, sharedSpaceId] : [id]));
    const opened = await this.#fetch(tx, cipher, ids);
    return (session: HasModels): ModelFinder =>
      (key) => {
        const best = bestModels(session).find((model) => slotKey(model) === key);
        if (!best) return undefined;
        const { id, sharedSpaceId, signal } = best;
        const model = this.#hasPlaceFor(id)
          ? this.#view(id, opened, signal === "motion" ? 0 : OWN_BACKGROUND_BYTES, VISIT_MS)
          : opened.get(id)?.subarray();
        const space = sharedSpaceId ? this.#view(sharedSpaceId, opened) : null;
        // One that was deleted just now also raised the profile's revision, so this gets redone.
        return model && space !== undefined ? { id, model, space } : undefined;
      };
  }

  async open(
    tx: TenantTransaction,
    cipher: Cipher,
    ids: string[],
  ): Promise<Map<string, Uint8Array>> {
    const opened = await this.#fetch(tx, cipher, ids);
    return new Map([...opened].map(([id, bytes]) => [id, this.#view(id, opened) ?? bytes]));
  }

  #hasPlaceFor(id: string): boolean {
    const full = this.#decoded.calculatedSize > 0.99 * MAX_DECODED_BYTES;
    return !full || this.#decoded.has(id) || ++this.#missesWhileFull % KEEP_ONE_IN === 0;
  }

  #view(
    id: string,
    opened: Map<string, Uint8Array>,
    moreBytes = 0,
    ttl?: number,
  ): Uint8Array | undefined {
    const known = this.#decoded.get(id);
    if (known) return known;
    const view = opened.get(id)?.subarray();
    if (view) this.#decoded.set(id, view, { size: DECODED_FACTOR * view.length + moreBytes, ttl });
    return view;
  }

  async #fetch(tx: TenantTransaction, cipher: Cipher, ids: string[]) {
    const opened = new Map<string, Uint8Array>();
    const missing = new Set<string>();
    for (const id of ids) {
      const bytes = this.#opened.get(id);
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
      this.#opened.set(id, bytes);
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
