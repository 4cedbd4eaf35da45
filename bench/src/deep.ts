import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { chooseBackend, deepFamilies, RECIPES } from "@stillme/ml/deep";
import { simulateMotion } from "@stillme/ml/offline";
import { startBackend, walkers } from "./deep-people.js";

const COHORT = 20;
const ENROLLED_SECONDS = 300;
const DECISIONS = 50;
/** A GPU trains whole networks. A CPU would take minutes, and its steps all take the same time. */
const CPU_STEPS = 60;

interface Job {
  backend: string;
  /** Its place among the deep families. */
  index: number;
  networks: number;
  steps: number;
}

/** Readies a family and its people, with code and shaders compiled, and gives the work to time. */
async function prepare({ backend, index, networks, steps }: Job) {
  await startBackend(backend);
  const family = deepFamilies({ steps })[index];
  const shared = await family.fitShared(walkers(family, 0, COHORT, ENROLLED_SECONDS));
  const owners = walkers(family, COHORT, networks, ENROLLED_SECONDS);
  await deepFamilies({ steps: 3 })[index].fit(owners.slice(0, 2), shared);
  return { family, shared, owners, train: () => family.fit(owners, shared) };
}

async function time<Result>(work: () => Promise<Result>) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, seconds: (performance.now() - start) / 1000, cpu: (user + system) / 1e6 };
}

/** Trains on this thread and on `threads - 1` others at once, as a worker does. */
async function benchmark(job: Job, threads: number) {
  const others = Array.from(
    { length: threads - 1 },
    () => new Worker(new URL(import.meta.url), { workerData: job }),
  );
  const ready = Promise.all(others.map((worker) => once(worker, "message")));
  const { family, shared, owners, train } = await prepare(job);
  await ready;
  const training = await time(() => {
    for (const worker of others) worker.postMessage("start");
    return Promise.all([train(), ...others.map((worker) => once(worker, "message"))]);
  });
  await Promise.all(others.map((worker) => worker.terminate()));

  const [models] = training.result;
  const requests = owners.map(({ units }, at) => ({ model: models[at], shared, units }));
  const [onDevice] = await family.score(requests);
  const scoring = await time(() => family.score(requests));

  // From samples to a score, for one window that nothing has seen yet.
  const decisions: { seconds: number; cpu: number }[] = [];
  for (let take = 1; take <= DECISIONS; take++) {
    const motion = simulateMotion({ person: COHORT, activity: "walking", seconds: 3.1, take });
    const decide = () => family.score([{ ...requests[0], ...family.extract({ motion }) }]);
    decisions.push(await time(decide));
  }
  const median = (key: "seconds" | "cpu") =>
    1000 * decisions.map((decision) => decision[key]).sort((a, b) => a - b)[DECISIONS >> 1];

  await chooseBackend("wasm");
  const [onWasm] = await family.score([requests[0]]);
  const { steps, windowsPerStep } = RECIPES[job.index].budget;
  const trained = threads * job.networks * job.steps * windowsPerStep;
  return {
    "trained windows/s": Math.round(trained / training.seconds),
    "… per CPU s": Math.round(trained / training.cpu),
    "s per network": round((training.seconds * steps * windowsPerStep) / trained),
    "scored windows/s": Math.round(scoring.result.flat().length / scoring.seconds),
    "ms per decision": round(median("seconds")),
    "… of CPU": round(median("cpu")),
    "largest gap to wasm": round(
      Math.max(...onWasm.map((x, i) => Math.abs(Number(x) - Number(onDevice[i])))),
    ),
  };
}

function round(value: number): number {
  return Number(value.toPrecision(3));
}

if (isMainThread) {
  const text = { type: "string" } as const;
  const { values } = parseArgs({ options: { backend: text, family: text, networks: text } });
  const { name: backend, device, isGpu } = await startBackend(values.backend);
  const threads = isGpu ? 1 : availableParallelism();
  const networks = Number(values.networks ?? (isGpu ? 256 : 1));
  const results: Record<string, object> = {};
  for (const [index, { name, budget }] of RECIPES.entries()) {
    if (values.family && values.family !== name) continue;
    const steps = isGpu ? budget.steps : CPU_STEPS;
    results[name] = await benchmark({ backend, index, networks, steps }, threads);
  }
  console.log(`${backend} (${device}), ${cpus()[0].model}, Node ${process.versions.node}`);
  console.log(`Threads: ${threads}. Networks per thread: ${networks}.`);
  console.table(results);
} else {
  const { train } = await prepare(workerData);
  parentPort?.once("message", () => train().then(() => parentPort?.postMessage("done")));
  parentPort?.postMessage("ready");
}
