import { Command } from "commander";
import { jsonOption, wholeNumber } from "../options.js";
import { printResult, showProgress } from "../output.js";

export const simulateCommand = new Command("simulate")
  .description("write a data set of simulated people, to try the other commands with no download")
  .argument("<out>", "a new or empty folder")
  .option("--people <n>", "how many people", wholeNumber(1, 10_000), 12)
  .option("--seed <n>", "another seed gives other people", wholeNumber(0, 1e9), 0)
  .addOption(jsonOption())
  .action(async (dir: string, options: { people: number; seed: number; json?: boolean }) => {
    const { writeSimulatedDataSet } = await import("@stillme/ml/offline");
    const written = await writeSimulatedDataSet(dir, { ...options, onProgress: showProgress });
    printResult(
      { dir, ...written },
      options,
      ({ people, recordings }) =>
        `Wrote ${recordings} recordings of ${people} simulated ${people === 1 ? "person" : "people"} to ${dir}.\n` +
        "They show the service working, and say nothing about accuracy on real people.",
    );
  });
