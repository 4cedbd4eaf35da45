import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type * as tasks from "./training.thread.js";

type Tasks = typeof tasks;

/** The threads on which models are fitted, so that training never holds up an event loop. */
export class Trainer {
  readonly threads = availableParallelism();
  readonly #closed = new AbortController();
  readonly #pool = new Piscina({
    filename: new URL("./training.thread.js", import.meta.url).href,
    minThreads: 0,
    maxThreads: this.threads,
    idleTimeout: 60_000,
    // Requests come first when cores are short.
    niceIncrement: process.platform === "linux" ? 10 : 0,
  });

  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    this.#closed.signal.throwIfAborted();
    return this.#pool.run(input, { name });
  }

  close(): Promise<void> {
    this.#closed.abort();
    return this.#pool.destroy();
  }
}

/** Any other failure, such as a thread that died, says nothing of the data: that job runs again. */
export function nullIfTooLittleData<Result>(fitting: Promise<Result>): Promise<Result | null> {
  return fitting.catch((error) => {
    if (error instanceof RangeError) return null;
    throw error;
  });
}
