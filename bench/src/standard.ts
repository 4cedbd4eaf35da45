import { cpus } from "node:os";
import {
  buildSharedSpace,
  extractStream,
  type Person,
  type StandardUnit,
  standard,
  trainModels,
  weighEvidence,
} from "@stillme/ml/core";
import { simulateMotion } from "@stillme/ml/offline";
import { cutIntoBatches, type Samples } from "@stillme/schema";

const BUDGET = { windowMs: 0.3, fitMs: 200, modelKb: 48 };
const COHORT = 20;
const ENROLLED_SECONDS = 300;
const BATCH_MS = 5000;
const RUNS = 7;

type Activity = "walking" | "sitting";

function simulate(person: number, activity: Activity, take: number): Samples {
  return { motion: simulateMotion({ person, activity, take, seconds: ENROLLED_SECONDS }) };
}

function enrolled(person: number, activity: Activity): Person<StandardUnit> {
  return { id: `${person}`, units: extractStream(standard, [simulate(person, activity, 0)]) };
}

/** The median over runs, in ms of processor time, which other programs disturb less. */
async function measure(run: (index: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let index = 0; index < RUNS; index++) {
    const before = process.cpuUsage();
    await run(index);
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

async function benchmark(activity: Activity, space: Uint8Array | null) {
  const owners = Array.from({ length: RUNS }, (_, index) => enrolled(COHORT + index, activity));
  const models: Uint8Array[] = [];
  const fitMs = await measure(async (index) => {
    // A copy of the space, so that no run gains from what an earlier one decoded.
    const [trained] = await trainModels(standard, [owners[index]], space?.slice() ?? null);
    models.push(trained.bytes);
  });

  const batches = [...cutIntoBatches(simulate(COHORT, activity, 1), BATCH_MS)];
  let windows = 0;
  const sessionMs = await measure(async () => {
    let tail: Uint8Array | undefined;
    windows = 0;
    for (const batch of batches) {
      const extraction = standard.extract(batch, tail);
      tail = extraction.tail;
      const request = { model: models[0], space, units: extraction.units };
      windows += (await weighEvidence(standard, [request]))[0].length;
    }
  });
  const modelKb = Math.max(...models.map(({ length }) => length)) / 1000;
  return { windowMs: sessionMs / windows, fitMs, modelKb };
}

const results: Record<string, typeof BUDGET> = {};
for (const activity of ["walking", "sitting"] as const) {
  const cohort = Array.from({ length: COHORT }, (_, person) => enrolled(person, activity));
  results[activity] = await benchmark(activity, await buildSharedSpace(standard, cohort));
  results[`${activity}, solo`] = await benchmark(activity, null);
}

console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
console.table(
  Object.entries({ ...results, budget: BUDGET }).map(([model, result]) => ({
    model,
    "ms per window": Number(result.windowMs.toFixed(3)),
    "ms per fit": Math.round(result.fitMs),
    "KB per model": Number(result.modelKb.toFixed(1)),
  })),
);
const measures = Object.keys(BUDGET) as (keyof typeof BUDGET)[];
if (Object.values(results).some((result) => measures.some((key) => result[key] > BUDGET[key]))) {
  console.error("The standard family is over its budget.");
  process.exitCode = 1;
}
