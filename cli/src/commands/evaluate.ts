import { writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { EvaluationOptions, Span } from "@stillme/ml/offline";
import { SIGNALS, type Signal } from "@stillme/schema";
import { Command, InvalidArgumentError, Option } from "commander";
import { checkFlags, type Flags } from "../evaluate-flags.js";
import {
  learningRows,
  minorNetworksMeasures,
  minorsMeasures,
  paperMeasures,
  subsetRows,
  takeoverMeasures,
  verifyMeasures,
  visitsMeasures,
  wrongLabelRows,
} from "../evaluate-measures.js";
import { backendOption, openFamily } from "../families.js";
import { jsonOption, wholeNumber } from "../options.js";
import { formatTable, printResult, showProgress } from "../output.js";

export const evaluateCommand = new Command("evaluate")
  .description("measure accuracy on a data set, offline, with the code that the server runs")
  .argument("<dir>", "a folder with recordings.csv")
  .addOption(
    new Option(
      "--task <task>",
      "error rates of single trials; the live decision on takeovers, short visits or a profile that learns; the minor detector; a family's subsets of sensors; or tri-training on wrong labels",
    )
      .choices(["verify", "takeover", "visits", "learning", "minors", "subsets", "labels"])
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
  .option(
    "--enroll <n>",
    "each person's first N recordings enroll, whatever their roles",
    wholeNumber(1),
  )
  .option("--owners <n>", "train only the first N owners", wholeNumber(1))
  .option("--background <n>", "at most N background people; 0 is a first user", wholeNumber(0))
  .addOption(
    new Option("--client <client>", "web keeps only what a browser gives")
      .choices(["native", "web"])
      .default("native"),
  )
  .option("--tri-training", "clean each enrollment of other people's samples before training")
  .option("--elsewhere <dir>", "for minors: also show the flags on this other data set")
  .option("--scores <file>", "write every trial as CSV")
  .option("--report <file>", "write an HTML page with DET curves, scores and each user's EER")
  .addOption(jsonOption())
  .action(evaluate);

async function evaluate(dir: string, flags: Flags): Promise<void> {
  await checkFlags(flags);
  const offline = await import("@stillme/ml/offline");
  const family = await openFamily(flags.family, flags.backend);
  const asListed = await offline.openDataSet(dir);
  const set = flags.enroll ? offline.enrollingFirst(asListed, flags.enroll) : asListed;
  const usualSpans: Partial<Record<Flags["task"], Span>> = {
    visits: offline.VISIT_SPAN,
    minors: offline.SPANS.touch,
  };
  const givenSpan = flags.span ?? usualSpans[flags.task];
  const options: EvaluationOptions = {
    ...flags,
    family,
    span: givenSpan ?? (await offline.defaultSpan(set, { family, signals: flags.signals })),
    activities: flags.activity,
    policy: flags.challengeRate ? { challengeRate: flags.challengeRate } : undefined,
    onProgress: showProgress,
  };
  const settings = describeSettings(flags, offline.describeSpan(options.span));
  const print = (summary: object, measures: string[][]) =>
    printResult(summary, flags, () => `${settings}\n${formatTable(measures)}`);

  if (flags.task === "takeover") {
    const summary = await offline.evaluateTakeovers(set, options);
    return print(summary, takeoverMeasures(summary));
  }
  if (flags.task === "visits") {
    const summary = await offline.evaluateVisits(set, options);
    return print(summary, visitsMeasures(summary));
  }
  if (flags.task === "learning") {
    const summary = await offline.evaluateLearning(set, options);
    return print(summary, learningRows(summary));
  }
  if (flags.task === "labels") {
    const summary = await offline.evaluateWrongLabels(set, options, flags.protocol);
    return print(summary, wrongLabelRows(summary));
  }
  if (flags.task === "subsets") {
    const each =
      flags.protocol === "paper" ? offline.evaluateByPaper : offline.evaluateVerification;
    const summary = await offline.evaluateSubsets(set, options, each);
    return print(summary, subsetRows(summary));
  }
  if (flags.task === "minors" && flags.family === "mcbg") {
    const summary = await offline.evaluateMinorNetworks(set, options, flags.protocol);
    return print(summary, minorNetworksMeasures(summary));
  }
  if (flags.task === "minors") {
    const elsewhere = flags.elsewhere ? await offline.openDataSet(flags.elsewhere) : undefined;
    const { summary, trials } = await offline.evaluateMinors(set, options, elsewhere);
    if (flags.scores) await writeFile(flags.scores, offline.scoresCsv(trials));
    return print(summary, minorsMeasures(summary));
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

function describeSettings(flags: Flags, span: string) {
  const { protocol, family, task, activity, signals, background, client } = flags;
  const trials = protocol === "paper" ? "single windows" : `trials of ${span}`;
  return [
    `${protocol === "paper" ? "The paper's" : "Honest"} protocol, ${family} family`,
    {
      verify: trials,
      takeover: "takeovers",
      visits: `visits of ${span}`,
      learning: "learning from passed challenges",
      minors: `minors by ${trials}`,
      subsets: `subsets on ${trials}`,
      labels: "wrong labels left by tri-training",
    }[task],
    flags.challengeRate && `challenge rate ${flags.challengeRate}`,
    flags.enroll && `recordings that enroll: ${flags.enroll}`,
    activity && `activity: ${activity.join(" + ")}`,
    signals && `signals: ${signals.join(" + ")}`,
    background !== undefined && `at most ${background} background people`,
    flags.triTraining && "with tri-training",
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
