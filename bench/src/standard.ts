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
import {
  simulateContext,
  simulateMotion,
  simulateTouch,
  simulateTyping,
} from "@stillme/ml/offline";
import { cutIntoBatches, type Samples } from "@stillme/schema";

const BUDGET = { unitMs: 0.3, fitMs: 200, modelKb: 48 };
const COHORT = 20;
const SECONDS = 300;
const BATCH_MS = 5000;
const RUNS = 7;

type Simulate = (sitting: { person: number; take: number }) => Samples;

const motionOf =
  (activity: "walking" | "sitting"): Simulate =>
  (sitting) => ({ motion: simulateMotion({ ...sitting, activity, seconds: SECONDS }) });

/** At 50 Hz, in a phone that lies on a table: strokes have motion around them, and no windows. */
const strokesOf =
  (taps: number): Simulate =>
  (sitting) => ({
    touch: simulateTouch({ ...sitting, seconds: SECONDS, taps }),
    motion: simulateMotion({ ...sitting, activity: "flat", seconds: SECONDS }),
  });

const entriesOf =
  (text: "password" | "message"): Simulate =>
  (sitting) => ({ keys: simulateTyping({ ...sitting, text, entries: 100 }) });

const CASES: Record<string, Simulate> = {
  walking: motionOf("walking"),
  sitting: motionOf("sitting"),
  swipes: strokesOf(0),
  taps: strokesOf(1),
  password: entriesOf("password"),
  "free text": entriesOf("message"),
  readings: (sitting) => ({ context: simulateContext({ ...sitting, readings: 400 }) }),
};

function enrolled(simulate: Simulate, person: number): Person<StandardUnit> {
  const batches = cutIntoBatches(simulate({ person, take: 0 }), BATCH_MS);
  return { id: `${person}`, units: extractStream(standard, batches) };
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

async function benchmark(simulate: Simulate, space: Uint8Array | null) {
  const owners = Array.from({ length: RUNS }, (_, index) => enrolled(simulate, COHORT + index));
  const models: Uint8Array[] = [];
  const fitMs = await measure(async (index) => {
    // A copy of the space, so that no run gains from what an earlier one decoded.
    const [trained] = await trainModels(standard, [owners[index]], space?.slice() ?? null);
    models.push(trained.bytes);
  });

  const batches = [...cutIntoBatches(simulate({ person: COHORT, take: 1 }), BATCH_MS)];
  let units = 0;
  const sessionMs = await measure(async () => {
    let tail: Uint8Array | undefined;
    units = 0;
    for (const batch of batches) {
      const extraction = standard.extract(batch, tail);
      tail = extraction.tail;
      const request = { model: models[0], space, units: extraction.units };
      units += (await weighEvidence(standard, [request]))[0].length;
    }
  });
  const modelKb = Math.max(...models.map(({ length }) => length)) / 1000;
  return { unitMs: sessionMs / units, fitMs, modelKb };
}

const results: Record<string, typeof BUDGET> = {};
for (const [name, simulate] of Object.entries(CASES)) {
  const cohort = Array.from({ length: COHORT }, (_, person) => enrolled(simulate, person));
  results[name] = await benchmark(simulate, await buildSharedSpace(standard, cohort));
  results[`${name}, solo`] = await benchmark(simulate, null);
}

console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
console.table(
  Object.entries({ ...results, budget: BUDGET }).map(([model, result]) => ({
    model,
    "ms per unit": Number(result.unitMs.toFixed(3)),
    "ms per fit": Math.round(result.fitMs),
    "KB per model": Number(result.modelKb.toFixed(1)),
  })),
);
const measures = Object.keys(BUDGET) as (keyof typeof BUDGET)[];
if (Object.values(results).some((result) => measures.some((key) => result[key] > BUDGET[key]))) {
  console.error("The standard family is over its budget.");
  process.exitCode = 1;
}
