import { Command } from "commander";
import { evaluateCommand } from "./commands/evaluate.js";
import { simulateCommand } from "./commands/simulate.js";

// Commands import what they run only when they run, so that --help answers at once.
const program = new Command("stillme")
  .description("Tells an app whether the person holding the phone is still the one who logged in.")
  .addCommand(simulateCommand)
  .addCommand(evaluateCommand);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
