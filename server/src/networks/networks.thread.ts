import { workerData } from "node:worker_threads";
import {
  type Evidence,
  type Family,
  type FitControl,
  groupBySlot,
  type Owner,
  trainModels,
  type Unit,
  weighEvidence,
} from "@stillme/ml/core";
import { chooseBackend } from "@stillme/ml/deep";
import { unpackSamples } from "@stillme/schema";
import DataLoader from "dataloader";
import { LRUCache } from "lru-cache";
import type { Config } from "../config.js";
import { onSessionClock } from "../ingest/weigh-units.js";
import { FORGET_IN_AN_HOUR } from "../limits.js";
import {
  cleanIfAsked,
  type FittedVersion,
  findCandidates,
  judge,
  type ProfileTask,
} from "../training/fit-profile.js";
import { extractAll } from "../training/profile-units.js";
import { loadFamily } from "./families.js";
import type { BatchTiming } from "./waiting-evidence.js";

// Each export is a task of a thread that runs TensorFlow.js. None of them touches the database.

const GATHER_MS = 50;

const { backend, budget } = workerData as Config["networks"];

export function startBackend() {
  return chooseBackend(backend);
}

/** Shared with the job: it reads the progress, and sets the flag to stop the training. */
export interface TrainingGauge {
  progress: Float32Array;
  canceled: Uint8Array;
}

/** Fits many profiles' networks, with all that share a space trained as one batch. */
export async function fitNetworks(job: {
  family: string;
  tasks: ProfileTask[];
  gauge: TrainingGauge;
}): Promise<FittedVersion[][]> {
  await startBackend();
  const family = await loadFamily(job.family, budget);
  const { progress, canceled } = job.gauge;
  const signal = {
    throwIfAborted() {
      if (canceled[0]) throw new Error("The training was canceled.");
    },
  };
  const candidates = job.tasks.flatMap((task) => {
    const all = extractAll(family, task.batches);
    const batches = { all, kept: cleanIfAsked(family, task, all) };
    return findCandidates(family, task, batches.kept).map((candidate) => ({
      ...candidate,
      task,
      batches,
    }));
  });

  const versions = new Map(job.tasks.map((task) => [task, [] as FittedVersion[]]));
  const spaces = [...new Set(candidates.map(({ space }) => space))];
  for (const [done, space] of spaces.entries()) {
    const group = candidates.filter((candidate) => candidate.space === space);
    const reportHalf = (half: number) => (share: number) =>
      progress.fill(Math.max(progress[0] ?? 0, (done + (half + share) / 2) / spaces.length));
    const models = await trainModels(
      family,
      group.map(({ owner }) => owner),
      space,
      { signal, onProgress: reportHalf(0) },
    );
    const together = fittingTogether(family, { signal, onProgress: reportHalf(1) });
    const verdicts = await Promise.all(
      group.map((each) => judge(together, each.task, each.batches, each)),
    );
    for (const [index, { task, record }] of group.entries()) {
      const outcome = models[index] ?? { error: "No model came back." };
      versions.get(task)?.push({ ...record, outcome, ...verdicts[index] });
    }
  }
  return [...versions.values()];
}

/** The same family, where fits that are asked for at the same time become one batch. */
function fittingTogether(family: Family, control: FitControl): Family {
  const loaders = new Map<Uint8Array | null, DataLoader<Owner, Uint8Array>>();
  return {
    ...family,
    fit(owners, shared) {
      const loader =
        loaders.get(shared) ??
        new DataLoader((all) => family.fit([...all], shared, control), {
          cache: false,
          batchScheduleFn: (dispatch) => setTimeout(dispatch, GATHER_MS),
        });
      loaders.set(shared, loader);
      return Promise.all(owners.map((owner) => loader.load(owner)));
    },
  };
}

export interface StreamTask {
  batches: (BatchTiming & { packed: Uint8Array })[];
  tail?: Uint8Array;
  models: { id: string; slot: string; bytes: Uint8Array }[];
}

export interface ScoredStream {
  evidence: Evidence[];
  tail?: Uint8Array;
}

/** A family keeps what it decoded for as long as the same array lives, so keep the first copy. */
const modelsById = new LRUCache<string, Uint8Array>({
  ...FORGET_IN_AN_HOUR,
  maxSize: 256 * 1024 * 1024,
  sizeCalculation: (bytes) => bytes.length,
});

/** Scores the waiting batches of many streams in one call to the backend. */
export async function scoreStreams(job: {
  family: string;
  streams: StreamTask[];
}): Promise<ScoredStream[]> {
  await startBackend();
  const family = await loadFamily(job.family);
  const results = job.streams.map(({ tail }): ScoredStream => ({ evidence: [], tail }));
  const requests = job.streams.flatMap(({ batches, models }, index) => {
    const result = results[index] as ScoredStream;
    return batches.flatMap(({ packed, continuesTail, offset, late }) => {
      const { units, tail } = family.extract(
        unpackSamples(packed),
        continuesTail ? result.tail : undefined,
      );
      result.tail = tail;
      const bySlot = groupBySlot<Unit>(units);
      return models.flatMap(({ id, slot, bytes }) => {
        if (!bySlot.has(slot)) return [];
        const model = modelsById.get(id) ?? bytes;
        modelsById.set(id, model);
        // Its model holds all that it needs of its space.
        return [{ model, space: null, units: bySlot.get(slot) ?? [], result, offset, late }];
      });
    });
  });
  for (const [index, evidence] of (await weighEvidence(family, requests)).entries()) {
    const { result, offset, late } = requests[index] as (typeof requests)[number];
    result.evidence.push(...onSessionClock(evidence, offset).map((each) => ({ ...each, late })));
  }
  return results;
}
