import { Command } from "commander";
import { jsonOption, keyOption, urlOption } from "../options.js";
import { formatPercent, formatTable, printResult, showProgress } from "../output.js";
import type { ImportResult } from "../replay/import.js";

export const importCommand = new Command("import")
  .description("add a data set to a tenant, as background people and as examples of age")
  .argument("<dir>", "a folder with recordings.csv, of people who consented to this use")
  .addOption(urlOption())
  .addOption(keyOption())
  .option("--prefix <text>", "what the users' ids start with (default: import-<folder>-)")
  .addOption(jsonOption())
  .action(
    async (dir: string, options: { url: string; key: string; prefix?: string; json?: boolean }) => {
      const { importDataSet } = await import("../replay/import.js");
      const { Stillme } = await import("@stillme/sdk/node");
      const { url, key: secretKey, prefix } = options;
      const stage = { stillme: new Stillme({ url, secretKey }), url, report: showProgress };
      printResult(await importDataSet(stage, dir, prefix), options, describe);
    },
  );

function describe({
  imported,
  skipped,
  detectorEer,
  minorsNeeded,
  adultsNeeded,
}: ImportResult): string {
  const detector =
    detectorEer === null
      ? `none: it needs ${minorsNeeded} more minors and ${adultsNeeded} more adults with touch`
      : `${formatPercent(detectorEer)} EER on people held out`;
  return formatTable([
    ["People imported", imported],
    ["Imported before", skipped],
    ["Minor detector", detector],
  ]);
}
