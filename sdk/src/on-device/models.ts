import { type Evidence, type Family, slotKey, standard, weighBySlot } from "@stillme/ml/core";
import { type DeviceModelClaims, type Samples, spanOfSamples } from "@stillme/schema";
import { base64url } from "jose";

/** A network that gives no window for this long, as when the phone is put down, has abstained. */
const STAND_IN_AFTER_MS = 10_000;

/** Each family's models by slot: the solo ones under `standard`, and perhaps one family's networks. */
export type DeviceModels = Map<Family, Map<string, { model: Uint8Array; space: null }>>;

export interface Stream {
  tails: Map<Family, Uint8Array>;
  /** The solo models' evidence on motion that a network's next window may yet cover. */
  waiting: Evidence[];
}

export function newStream(): Stream {
  return { tails: new Map(), waiting: [] };
}

/** A solo model's key is its slot, and a network's is `family/slot`. */
export function openModels(
  { models }: DeviceModelClaims,
  networks: readonly Family[],
): DeviceModels {
  const opened: DeviceModels = new Map();
  for (const [key, text] of Object.entries(models)) {
    const network = networks.find(({ name }) => key.startsWith(`${name}/`));
    const [family, slot] = network
      ? [network, key.slice(network.name.length + 1)]
      : [standard, key];
    const own = opened.get(family) ?? new Map();
    opened.set(family, own.set(slot, { model: base64url.decode(text), space: null }));
  }
  return opened;
}

/**
 * The evidence in a stream's next batch, in the order of time. A span counts once: by a network if
 * one covered it, and otherwise by the solo model. It updates the stream.
 */
export async function weighSamples(
  models: DeviceModels,
  samples: Samples,
  stream: Stream,
): Promise<Evidence[]> {
  // Every tail moves on before the first wait, during which the next batch may come.
  const weighed = await Promise.all(
    [...models].map(async ([family, own]) => {
      const { units, tail } = family.extract(samples, stream.tails.get(family));
      stream.tails.set(family, tail);
      return { family, own, units, ...(await weighBySlot(family, units, own)) };
    }),
  );
  const solo = weighed.find(({ family }) => family === standard)?.evidence ?? [];
  const network = weighed.find(({ family }) => family !== standard);
  const covering = network?.evidence ?? [];

  const uncovered = [...stream.waiting, ...solo].filter(
    (each) => !covering.some((other) => covers(other, each)),
  );
  const now = spanOfSamples(samples)?.end ?? Infinity;
  stream.waiting = uncovered.filter(
    (each) =>
      each.signal === "motion" &&
      network?.own.has(slotKey(each)) &&
      network.units.every(({ end }) => end < each.end) &&
      now - each.end < STAND_IN_AFTER_MS,
  );
  const standingIn = uncovered.filter((each) => !stream.waiting.includes(each));
  return [...covering, ...standingIn].sort((a, b) => a.end - b.end);
}

/** Families cut motion in their own ways, but share their strokes and entries. */
function covers(network: Evidence, { signal, end }: Evidence): boolean {
  if (network.signal !== signal) return false;
  return signal === "motion" ? network.start < end && end <= network.end : network.end === end;
}
