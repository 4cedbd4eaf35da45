import { FORMAT_NAMES, type FormatName } from "@stillme/ml/convert/names";
import { Argument, Command } from "commander";
import { jsonOption } from "../options.js";
import { printResult, showProgress } from "../output.js";

export const convertCommand = new Command("convert")
  .description("turn a public data set, or a logger app's exports, into a data set")
  .addArgument(new Argument("<format>", "the set or the app").choices(FORMAT_NAMES))
  .argument("<source>", "a folder or a zip, as it was published or exported")
  .argument("<out>", "a new or empty folder")
  .addOption(jsonOption())
  .action(async (format: FormatName, source: string, dir: string, options: { json?: boolean }) => {
    const { convert } = await import("@stillme/ml/convert");
    const written = await convert(format, source, dir, showProgress);
    printResult({ dir, ...written }, options, ({ people, recordings, warnings }) =>
      [
        ...warnings.map((warning) => `Note: ${warning}.`),
        `Wrote ${recordings} ${recordings === 1 ? "recording" : "recordings"} of ${people} ${people === 1 ? "person" : "people"} to ${dir}.`,
      ].join("\n"),
    );
  });
