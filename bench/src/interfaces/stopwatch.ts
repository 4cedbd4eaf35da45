/** Collects times by what was done and the size at which it was. */
export class Stopwatch {
  readonly table: Record<string, Record<string, number>> = {};
  column = "";

  async once<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const started = performance.now();
    const result = await work();
    this.#note(name, performance.now() - started);
    return result;
  }

  async median(
    name: string,
    rounds: number,
    work: (round: number) => Promise<unknown>,
  ): Promise<void> {
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const started = performance.now();
      await work(round);
      times.push(performance.now() - started);
    }
    this.#note(name, times.sort((a, b) => a - b)[rounds >> 1]);
  }

  #note(name: string, ms: number): void {
    this.table[name] = { ...this.table[name], [this.column]: Math.round(ms) };
  }
}
