import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { buildSharedSpace, scoreUnits, trainModels } from "@stillme/ml/core";
import { countTensors, deepFamilies } from "@stillme/ml/deep";
import { startBackend, walkers } from "./deep-people.js";

const JOBS = 1000;
const JOBS_PER_READING = 100;
const CANCEL_EVERY = 7;
/** From the peak of the first half of the jobs to that of the second. */
const ALLOWED_GROWTH = 1.1;

const { values } = parseArgs({ options: { backend: { type: "string" } } });
const { name, device } = await startBackend(values.backend);
const families = deepFamilies({ steps: 1, windowsPerStep: 4 }).filter(({ inputs }) =>
  inputs.includes("motion"),
);
const spaces = await Promise.all(
  families.map((family) => buildSharedSpace(family, walkers(family, 0, 4, 7))),
);

const readings: { jobs: number; tensors: number; heapMb: number; residentMb: number }[] = [];
for (let job = 1; job <= JOBS; job++) {
  // As in a worker, every job has a new owner and its own copy of the space.
  const family = families[job % families.length];
  const space = spaces[job % families.length].slice();
  const [owner] = walkers(family, 4 + job, 1, 13 + (job % 17));
  const cancel = new AbortController();
  const onProgress = () => job % CANCEL_EVERY === 0 && cancel.abort();
  try {
    const [{ bytes }] = await trainModels(family, [owner], space, {
      signal: cancel.signal,
      onProgress,
    });
    await scoreUnits(family, [{ model: bytes, space, units: owner.units }]);
  } catch (error) {
    if (error !== cancel.signal.reason) throw error;
  }
  if (job % JOBS_PER_READING > 0) continue;
  globalThis.gc?.();
  // Native objects are freed on a later turn of the event loop.
  await setTimeout(100);
  const { heapUsed, rss } = process.memoryUsage();
  const [heapMb, residentMb] = [heapUsed, rss].map((bytes) => Math.round(bytes / 1e6));
  readings.push({ jobs: job, tensors: countTensors(), heapMb, residentMb });
}

console.log(`${name} (${device}), Node ${process.versions.node}`);
console.table(readings);
const [early, late] = [
  readings.slice(0, readings.length / 2),
  readings.slice(readings.length / 2),
].map((half) => Math.max(...half.map(({ residentMb }) => residentMb)));
if (countTensors() > 0 || late > ALLOWED_GROWTH * early) {
  console.error("Memory grows from job to job.");
  process.exitCode = 1;
}
