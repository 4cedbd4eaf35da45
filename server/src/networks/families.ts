import { FAMILIES, type Family } from "@stillme/ml/core";
import type { Budget } from "@stillme/ml/deep";

/** For threads. TensorFlow.js is loaded only in one that is asked for a network. */
export async function loadFamily(name: string, budget: Partial<Budget> = {}): Promise<Family> {
  const plain = FAMILIES.find((each) => each.name === name);
  if (plain) return plain;
  const { deepFamilies } = await import("@stillme/ml/deep");
  const family = deepFamilies(budget).find((each) => each.name === name);
  if (!family) throw new Error(`There is no model family named ${name}.`);
  return family;
}
