import { access, constants, writeFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import type { BackendName } from "@stillme/ml/deep/names";
import type {
  EvaluationOptions,
  PaperVerification,
  Span,
  TakeoverSummary,
  Verification,
} from "@stillme/ml/offline";
import { SIGNALS, type Signal } from "@stillme/schema";
import { Command, InvalidArgumentError, Option } from "commander";
import { backendOption, openFamily } from "../families.js";
import { jsonOption, wholeNumber } from "../options.js";
import { formatPercent, formatTable, printResult, showProgress } from "../output.js";

interface Flags extends Pick<EvaluationOptions, "signals" | "owners" | "background" | "client"> {
  task: "verify" | "takeover";
  span?: Span;
  activity?: string[];
  family: string;
  protocol: "honest" | "paper";
  backend?: BackendName;
  scores?: string;
  report?: string;
  json?: boolean;
}

type Measures = [name: string, value: string][];

export const evaluateCommand = new Command("evaluate")
  .description("measure accuracy on a data set, offline, with the code that the server runs")
  .argument("<dir>", "a folder with recordings.csv")
  .addOption(
    new Option("--task <task>", "error rates of single trials, or the live decision on takeovers")
      .choices(["verify", "takeover"])
      .default("verify"),
  )
  .option(
    "--span <span>",
    "how much one trial sees: 10s, 10strokes, 1entry or 10readings (default: the first that fits)",
    span,
  )
  .option("--activity <labels>", "which test rows make trials: moving, still or a,b", names)
  .option("--family <name>", "the model family", "standard")
  .addOption(
    new Option("--protocol <protocol>", "paper shuffles single windows, as the family's paper does")
      .choices(["honest", "paper"])
      .default("honest"),
  )
  .addOption(backendOption())
  .option("--signals <signals>", "only these signals (default: all that the family reads)", signals)
  .option("--owners <n>", "train only the first N owners", wholeNumber(1))
  .option("--background <n>", "at most N background people; 0 is a first user", wholeNumber(0))
  .addOption(
    new Option("--client <client>", "web keeps only what a browser gives")
      .choices(["native", "web"])
      .default("native"),
  )
  .option("--scores <file>", "write every trial as CSV")
  .option("--report <file>", "write an HTML page with DET curves, scores and each user's EER")
  .addOption(jsonOption())
  .action(evaluate);

async function evaluate(dir: string, flags: Flags): Promise<void> {
  await checkOutputs(flags);
  if (flags.protocol === "paper" && (flags.task !== "verify" || flags.background !== undefined)) {
    throw new Error("--protocol paper needs --task verify, and takes no --background");
  }
  const offline = await import("@stillme/ml/offline");
  const family = await openFamily(flags.family, flags.backend);
  const set = await offline.openDataSet(dir);
  const options: EvaluationOptions = {
    ...flags,
    family,
    span: flags.span ?? (await offline.defaultSpan(set, { family, signals: flags.signals })),
    activities: flags.activity,
    onProgress: showProgress,
  };
  const settings = describeSettings(flags, offline.describeSpan(options.span));
  const print = (summary: object, measures: Measures) =>
    printResult(summary, flags, () => `${settings}\n${formatTable(measures)}`);

  if (flags.task === "takeover") {
    const summary = await offline.evaluateTakeovers(set, options);
    return print(summary, takeoverMeasures(summary));
  }
  const byPaper = flags.protocol === "paper" ? await offline.evaluateByPaper(set, options) : null;
  const verification = byPaper ?? (await offline.evaluateVerification(set, options));
  const measures = verifyMeasures(verification.summary);
  if (byPaper) measures.unshift(...paperMeasures(byPaper.summary));
  if (flags.scores) await writeFile(flags.scores, offline.scoresCsv(verification.trials));
  if (flags.report) {
    const heading = { title: basename(resolve(dir)), settings, measures };
    await writeFile(flags.report, offline.reportPage(verification, heading));
  }
  print(verification.summary, measures);
}

/** Fails before the long run, and not after it. */
async function checkOutputs({ task, scores, report }: Flags): Promise<void> {
  const files = [scores, report].filter((file) => file !== undefined);
  if (task === "takeover" && files.length > 0) {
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

function describeSettings(flags: Flags, span: string) {
  const { protocol, family, task, activity, signals, background, client } = flags;
  const trials = protocol === "paper" ? "single windows" : `trials of ${span}`;
  return [
    `${protocol === "paper" ? "The paper's" : "Honest"} protocol, ${family} family`,
    task === "verify" ? trials : "takeovers",
    activity && `activity: ${activity.join(" + ")}`,
    signals && `signals: ${signals.join(" + ")}`,
    background !== undefined && `at most ${background} background people`,
    client === "web" && "as from a browser",
  ]
    .filter(Boolean)
    .join(", ");
}

function verifyMeasures(summary: Verification["summary"]): Measures {
  return [
    ["Pooled EER", formatPercent(summary.pooledEer)],
    ["Its 95% interval", summary.pooledEerInterval.map(formatPercent).join(" to ")],
    ["Mean EER per user", formatPercent(summary.meanUserEer)],
    ["EER of the worst tenth", formatPercent(summary.worstDecileEer)],
    ["FRR at 1% FAR", formatPercent(summary.frrAt1PercentFar)],
    ["Owners", `${summary.owners}`],
    ["Genuine / impostor trials", `${summary.genuineTrials} / ${summary.impostorTrials}`],
    ["Trials with no evidence", formatPercent(summary.abstained)],
  ];
}

function paperMeasures({ accuracy, tpr, tnr }: PaperVerification["summary"]): Measures {
  return [
    ["Accuracy", formatPercent(accuracy)],
    ["Owners accepted (TPR)", formatPercent(tpr)],
    ["Impostors rejected (TNR)", formatPercent(tnr)],
  ];
}

function takeoverMeasures(summary: TakeoverSummary): Measures {
  const time = (median: number | null) =>
    median === null ? "most never" : `${median.toFixed(1)} s`;
  return [
    ["Owners", `${summary.owners}`],
    ["Owners' recordings", `${summary.ownerRecordings}`],
    ["  challenged", formatPercent(summary.ownersChallenged)],
    ["  challenges per hour", summary.challengesPerOwnerHour.toFixed(2)],
    ["Takeovers", `${summary.takeovers}`],
    ["  challenged within 30 s", formatPercent(summary.caughtWithin30s)],
    ["  challenged within 60 s", formatPercent(summary.caughtWithin60s)],
    ["  locked", formatPercent(summary.locked)],
    ["  median time to challenge", time(summary.medianSecondsToChallenge)],
    ["  median time to lock", time(summary.medianSecondsToLock)],
  ];
}

function span(text: string): Span {
  const units = [
    ["s", /^(\d+(?:\.\d+)?)s$/],
    ["strokes", /^(\d+)strokes?$/],
    ["entries", /^(\d+)entr(?:y|ies)$/],
    ["readings", /^(\d+)readings?$/],
  ] as const;
  for (const [unit, pattern] of units) {
    const count = Number(pattern.exec(text)?.[1]);
    if (count >= 1) return { count, unit };
  }
  throw new InvalidArgumentError(
    "Expected 1 or more, such as 10s, 10strokes, 1entry or 10readings.",
  );
}

function names(text: string): string[] {
  const list = text.split(",").map((name) => name.trim().toLowerCase());
  if (list.includes("")) throw new InvalidArgumentError("Expected names separated by commas.");
  return list;
}

function signals(text: string): Signal[] {
  return names(text).map((name) => {
    const signal = SIGNALS.find((known) => known === name);
    if (!signal) throw new InvalidArgumentError(`Expected some of ${SIGNALS.join(", ")}.`);
    return signal;
  });
}
