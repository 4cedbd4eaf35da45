import { createHash } from "node:crypto";
import { randomLcg, randomNormal, randomUniform } from "d3-random";

export interface Random {
  between(min: number, max: number): number;
  /** Normal around zero. */
  normal(spread: number): number;
}

/** The same labels always give the same numbers. */
export function seededRandom(...labels: (string | number)[]): Random {
  // Hashed, because the generator starts out alike from neighboring seeds.
  const seed = createHash("sha256").update(labels.join("/")).digest().readUInt32LE();
  const source = randomLcg(seed / 2 ** 32);
  const uniform = randomUniform.source(source)();
  const normal = randomNormal.source(source)();
  return {
    between: (min, max) => min + (max - min) * uniform(),
    normal: (spread) => spread * normal(),
  };
}
