import { access, constants } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { BackendName } from "@stillme/ml/deep/names";
import type { EvaluationOptions, Span } from "@stillme/ml/offline";

export interface Flags
  extends Pick<EvaluationOptions, "signals" | "owners" | "background" | "client" | "triTraining"> {
  task: "verify" | "takeover" | "visits" | "learning" | "minors" | "subsets" | "labels";
  elsewhere?: string;
  enroll?: number;
  challengeRate?: number;
  span?: Span;
  activity?: string[];
  family: string;
  protocol: "honest" | "paper";
  backend?: BackendName;
  scores?: string;
  report?: string;
  json?: boolean;
}

const LIVE_TASKS: Flags["task"][] = ["takeover", "visits", "learning"];
const CLEANING_TASKS: Flags["task"][] = ["verify", "takeover", "subsets"];

/** Refuses flags that do not go together before the long run, and not after it. */
export async function checkFlags(flags: Flags): Promise<void> {
  await checkOutputs(flags);
  if (
    flags.protocol === "paper" &&
    (LIVE_TASKS.includes(flags.task) || flags.background !== undefined)
  ) {
    throw new Error(
      "--protocol paper needs --task verify, minors, subsets or labels, and takes no --background",
    );
  }
  checkMinorsFlags(flags);
  if (flags.triTraining && (flags.protocol === "paper" || !CLEANING_TASKS.includes(flags.task))) {
    throw new Error(
      "--tri-training needs the honest protocol, and --task verify, takeover or subsets",
    );
  }
  if (flags.challengeRate && !LIVE_TASKS.includes(flags.task)) {
    throw new Error(
      "--challenge-rate sets the live decision, so it needs --task takeover, visits or learning",
    );
  }
}

function checkMinorsFlags(flags: Flags): void {
  const { task, elsewhere, family, activity, signals, owners, report } = flags;
  if (task !== "minors" && elsewhere) throw new Error("--elsewhere needs --task minors");
  if (task !== "minors") return;
  if (activity || signals || owners || report || !["standard", "mcbg"].includes(family)) {
    throw new Error(
      "--task minors takes no --activity, --signals, --owners or --report, and no --family but mcbg",
    );
  }
  if (family === "standard" && flags.protocol === "paper") {
    throw new Error("--task minors follows a paper only with --family mcbg");
  }
  if (family === "mcbg" && (elsewhere || flags.scores || flags.background !== undefined)) {
    throw new Error("MCBG's minor detector takes no --elsewhere, --scores or --background");
  }
}

async function checkOutputs({ task, scores, report }: Flags): Promise<void> {
  const files = [scores, report].filter((file) => file !== undefined);
  if (task !== "verify" && task !== "minors" && files.length > 0) {
    throw new Error("--scores and --report describe trials, so they need --task verify");
  }
  if (new Set(files.map((file) => resolve(file))).size < files.length) {
    throw new Error("--scores and --report name the same file");
  }
  for (const file of files) {
    await access(dirname(file), constants.W_OK).catch(() => {
      throw new Error(`cannot write ${file}: its folder is missing or read-only`);
    });
  }
}
