import Table from "cli-table3";

/** Prints a result: one JSON object for scripts, or else what `forPeople` makes of it. */
export function printResult<Result extends object>(
  result: Result,
  { json }: { json?: boolean },
  forPeople: (result: Result) => string,
): void {
  console.log(json ? JSON.stringify(result) : forPeople(result));
}

export function formatTable(rows: (string | number)[][], head: string[] = []): string {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

export function formatPercent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** Progress goes to stderr, so that stdout holds the result alone. */
export function showProgress(message: string): void {
  console.error(message);
}
