import { Command } from "commander";
import { jsonOption, keyOption, urlOption } from "../options.js";
import { formatPercent, formatTable, printResult, showProgress } from "../output.js";
import type { ReplayResult } from "../replay/replay.js";

export const replayCommand = new Command("replay")
  .description("play a data set through a server's API: enroll everyone, then stage takeovers")
  .argument("<dir>", "a folder with recordings.csv")
  .addOption(urlOption())
  .addOption(keyOption())
  .addOption(jsonOption())
  .action(async (dir: string, options: { url: string; key: string; json?: boolean }) => {
    const { replay } = await import("../replay/replay.js");
    const result = await replay(dir, { url: options.url, secretKey: options.key }, showProgress);
    printResult(result, options, describe);
  });

function describe(result: ReplayResult): string {
  const share = (count: number, total: number) =>
    total > 0 ? `${count} of ${total} (${formatPercent(count / total)})` : "none played";
  const table = formatTable([
    ["People enrolled", share(result.owners, result.people)],
    [
      "Owners' recordings challenged",
      share(result.ownerRecordingsChallenged, result.ownerRecordings),
    ],
    ["Takeovers locked", share(result.takeoversLocked, result.takeovers)],
    ["Lock events received", result.lockEventsReceived],
  ]);
  return `${table}\nThis shows the service working. For accuracy, use \`stillme evaluate\`.`;
}
