import { Command } from "commander";
import { backupCommand } from "./commands/backup.js";
import { convertCommand } from "./commands/convert.js";
import { demoCommand } from "./commands/demo.js";
import { evaluateCommand } from "./commands/evaluate.js";
import { importCommand } from "./commands/import.js";
import { migrateCommand } from "./commands/migrate.js";
import { operatorKeyCommand } from "./commands/operator-key.js";
import { replayCommand } from "./commands/replay.js";
import { resetPasswordCommand } from "./commands/reset-password.js";
import { restoreCommand } from "./commands/restore.js";
import { rotateMasterKeyCommand } from "./commands/rotate-master-key.js";
import { serveCommand } from "./commands/serve.js";
import { simulateCommand } from "./commands/simulate.js";
import { tenantCommand } from "./commands/tenant.js";
import { userCommand } from "./commands/user.js";
import { workerCommand } from "./commands/worker.js";

// Commands import what they run only when they run, so that --help answers at once.
const program = new Command("stillme")
  .description("Tells an app whether the person holding the phone is still the one who logged in.")
  .addCommand(serveCommand)
  .addCommand(demoCommand)
  .addCommand(workerCommand)
  .addCommand(migrateCommand)
  .addCommand(tenantCommand)
  .addCommand(operatorKeyCommand)
  .addCommand(resetPasswordCommand)
  .addCommand(userCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(rotateMasterKeyCommand)
  .addCommand(replayCommand)
  .addCommand(importCommand)
  .addCommand(simulateCommand)
  .addCommand(convertCommand)
  .addCommand(evaluateCommand);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
