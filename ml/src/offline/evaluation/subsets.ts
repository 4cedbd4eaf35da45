import type { Signal } from "@stillme/schema";
import type { DataSet } from "../recordings/data-set.js";
import type { EvaluationOptions } from "./options.js";
import type { Verification } from "./verify.js";

export interface SubsetsSummary<Summary> {
  subsets: (Summary & { name: string })[];
}

/** Measures a family on each subset of its inputs that its paper compares, on the same trials. */
export async function evaluateSubsets<Result extends Verification>(
  set: DataSet,
  options: EvaluationOptions,
  evaluate: (set: DataSet, options: EvaluationOptions) => Promise<Result>,
): Promise<SubsetsSummary<Result["summary"]>> {
  const families = options.family.subsets?.();
  if (!families) throw new Error(`the ${options.family.name} family has no subsets to compare`);
  const recordings = set.people.flatMap((person) => person.recordings);
  const chosen = options.signals ?? options.family.inputs;
  const isRecorded = (signal: Signal) => recordings.some(({ files }) => files[signal]);
  if (!chosen.some(isRecorded))
    throw new Error(`the data set has no ${chosen.join(" or ")} samples`);
  const subsets = [];
  for (const [name, family] of families) {
    const signals = chosen.filter((signal) => family.inputs.includes(signal));
    if (!signals.some(isRecorded)) {
      options.onProgress?.(
        `Subset: ${name} is skipped, as it reads only ${family.inputs.join(", ")}`,
      );
      continue;
    }
    options.onProgress?.(`Subset: ${name}`);
    subsets.push({ name, ...(await evaluate(set, { ...options, family, signals })).summary });
  }
  return { subsets };
}
