import { stringify } from "csv-stringify/sync";
import type { ScoredTrial } from "../evaluation/verify.js";

/** Every trial as CSV. A name that a spreadsheet would run as a formula gets a leading quote. */
export function scoresCsv(trials: Omit<ScoredTrial, "abstained">[]): string {
  const columns = ["owner", "person", "recording", "start", "score"];
  return stringify(trials, { header: true, columns, escape_formulas: true });
}
