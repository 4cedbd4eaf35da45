import { access, constants, writeFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import type { BackendName } from "@stillme/ml/deep/names";
import type { EvaluationOptions, Span } from "@stillme/ml/offline";
import { SIGNALS, type Signal } from "@stillme/schema";
import { Command, InvalidArgumentError, Option } from "commander";
import {
  type Measures,
  paperMeasures,
  takeoverMeasures,
  verifyMeasures,
  visitsMeasures,
} from "../evaluate-measures.js";
import { backendOption, openFamily } from "../families.js";
import { jsonOption, wholeNumber } from "../options.js";
import { formatTable, printResult, showProgress } from "../output.js";

interface Flags extends Pick<EvaluationOptions, "signals" | "owners" | "background" | "client"> {
  task: "verify" | "takeover" | "visits";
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

export const evaluateCommand = new Command("evaluate")
  .description("measure accuracy on a data set, offline, with the code that the server runs")
  .argument("<dir>", "a folder with recordings.csv")
  .addOption(
    new Option(
      "--task <task>",
      "error rates of single trials, or the live decision on takeovers or short visits",
    )
      .choices(["verify", "takeover", "visits"])
      .default("verify"),
  )
  .option(
    "--span <span>",
    "how much one trial sees: 10s, 10strokes, 1entry or 10readings (default: the first that fits)",
    span,
  )
  .option("--challenge-rate <share>", "the policy of the live decision (default: 0.05)", share)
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
  if (flags.challengeRate && flags.task !== "takeover" && flags.task !== "visits") {
    throw new Error(
      "--challenge-rate sets the live decision, so it needs --task takeover or visits",
    );
  }
  const offline = await import("@stillme/ml/offline");
  const family = await openFamily(flags.family, flags.backend);
  const set = await offline.openDataSet(dir);
  const givenSpan = flags.span ?? (flags.task === "visits" ? offline.VISIT_SPAN : null);
  const options: EvaluationOptions = {
    ...flags,
    family,
    span: givenSpan ?? (await offline.defaultSpan(set, { family, signals: flags.signals })),
    activities: flags.activity,
    policy: flags.challengeRate ? { challengeRate: flags.challengeRate } : undefined,
    onProgress: showProgress,
  };
  const settings = describeSettings(flags, offline.describeSpan(options.span));
  const print = (summary: object, measures: Measures) =>
    printResult(summary, flags, () => `${settings}\n${formatTable(measures)}`);

  if (flags.task === "takeover") {
    const summary = await offline.evaluateTakeovers(set, options);
    return print(summary, takeoverMeasures(summary));
  }
  if (flags.task === "visits") {
    const summary = await offline.evaluateVisits(set, options);
    return print(summary, visitsMeasures(summary));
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
  if ((task === "takeover" || task === "visits") && files.length > 0) {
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
    { verify: trials, takeover: "takeovers", visits: `visits of ${span}` }[task],
    flags.challengeRate && `challenge rate ${flags.challengeRate}`,
    activity && `activity: ${activity.join(" + ")}`,
    signals && `signals: ${signals.join(" + ")}`,
    background !== undefined && `at most ${background} background people`,
    client === "web" && "as from a browser",
  ]
    .filter(Boolean)
    .join(", ");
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

function share(text: string): number {
  const value = Number(text);
  if (value >= 0.0001 && value <= 0.5) return value;
  throw new InvalidArgumentError("Expected a share from 0.0001 to 0.5, such as 0.05 for 5%.");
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
