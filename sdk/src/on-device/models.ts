import { type Evidence, type Family, standard, weighBySlot } from "@stillme/ml/core";
import type { DeviceModelClaims, Samples } from "@stillme/schema";
import { base64url } from "jose";

/** Each family's models by slot. No slot has two. */
export type DeviceModels = Map<Family, Map<string, { model: Uint8Array; space: null }>>;

/** A network, whose key is `family/slot`, takes the place of its slot's solo model. */
export function openModels(
  { models }: DeviceModelClaims,
  networks: readonly Family[],
): DeviceModels {
  const opened: DeviceModels = new Map();
  const add = (family: Family, slot: string, text: string) => {
    const own = opened.get(family) ?? new Map();
    opened.set(family, own.set(slot, { model: base64url.decode(text), space: null }));
  };
  for (const [slot, solo] of Object.entries(models).filter(([key]) => !key.includes("/"))) {
    const network = networks.find(({ name }) => `${name}/${slot}` in models);
    add(network ?? standard, slot, (network && models[`${network.name}/${slot}`]) ?? solo);
  }
  return opened;
}

/** The evidence in a stream's next batch, in the order of time. It updates the tails. */
export async function weighSamples(
  models: DeviceModels,
  samples: Samples,
  tails: Map<Family, Uint8Array>,
): Promise<Evidence[]> {
  // Every tail moves on before the first wait, during which the next batch may come.
  const weighings = [...models].map(([family, own]) => {
    const { units, tail } = family.extract(samples, tails.get(family));
    tails.set(family, tail);
    return weighBySlot(family, units, own);
  });
  const weighed = await Promise.all(weighings);
  return weighed.flatMap(({ evidence }) => evidence).sort((a, b) => a.end - b.end);
}
