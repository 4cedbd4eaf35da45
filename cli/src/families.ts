import type { Family } from "@stillme/ml/core";
import { BACKEND_NAMES, type BackendName, DEEP_FAMILY_NAMES } from "@stillme/ml/deep/names";
import { Option } from "commander";
import { showProgress } from "./output.js";

export function backendOption(): Option {
  return new Option("--backend <name>", "where networks run (default: the best at hand)").choices(
    BACKEND_NAMES,
  );
}

/** Loads TensorFlow.js, and starts its backend, only for a family that needs it. */
export async function openFamily(name: string, backendName?: BackendName): Promise<Family> {
  const { FAMILIES } = await import("@stillme/ml/core");
  const isDeep = DEEP_FAMILY_NAMES.some((known) => known === name);
  const deep = isDeep ? await import("@stillme/ml/deep") : undefined;
  const family = (deep?.deepFamilies() ?? FAMILIES).find((known) => known.name === name);
  if (!family) {
    const known = [...FAMILIES.map((known) => known.name), ...DEEP_FAMILY_NAMES].join(", ");
    throw new Error(`there is no family ${JSON.stringify(name)}; choose from ${known}`);
  }
  if (deep) {
    const backend = await deep.chooseBackend(backendName);
    showProgress(`Networks run on ${backend.name} (${backend.device})`);
  } else if (backendName) {
    throw new Error(`the ${name} family has no network, so it takes no --backend`);
  }
  return family;
}
