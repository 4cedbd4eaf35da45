import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { deserialize, serialize } from "node:v8";
import { Piscina } from "piscina";
import type { Person } from "./people.thread.js";

export const PEOPLE = 1_000;
const PEOPLE_PER_TASK = 50;
const THREAD = new URL("people.thread.js", import.meta.url);
const ML = new URL("../../../ml/dist/", import.meta.url);
const CACHE = new URL("../../../node_modules/.cache/stillme-bench/", import.meta.url);

export interface Population {
  space: Uint8Array;
  people: Person[];
}

/** Simulated people with trained models, which are kept until the code that made them changes. */
export async function loadPopulation(): Promise<Population> {
  const file = new URL("population", CACHE);
  const version = await versionOfCode();
  const kept = await readFile(file)
    .then(deserialize)
    .catch(() => null);
  if (kept?.version === version) return kept;
  console.error(`Training the models of ${PEOPLE} simulated people, once`);
  const population = await train();
  await mkdir(CACHE, { recursive: true });
  await writeFile(file, serialize({ version, ...population }));
  return population;
}

async function train(): Promise<Population> {
  const pool = new Piscina({ filename: THREAD.href, maxThreads: availableParallelism() });
  const space = await pool.run(null, { name: "trainSpace" });
  const tasks = Array.from({ length: PEOPLE / PEOPLE_PER_TASK }, (_, task) => {
    // Far enough apart that those who are passed over bring no overlap.
    const first = 2 * task * PEOPLE_PER_TASK;
    return pool.run({ first, count: PEOPLE_PER_TASK, space }, { name: "trainPeople" });
  });
  const people = (await Promise.all(tasks)).flat();
  await pool.destroy();
  return { space, people };
}

async function versionOfCode(): Promise<string> {
  const hash = createHash("sha256").update(await readFile(THREAD));
  for (const name of (await readdir(ML, { recursive: true })).sort()) {
    if (name.endsWith(".js")) hash.update(await readFile(new URL(name, ML)));
  }
  return hash.digest("hex");
}
