import { Piscina } from "piscina";

const IDLE_MS = 60_000;

type Task = (input: never) => unknown;

/** Runs a script's exports on other threads, so that models never hold up an event loop. */
export class ThreadPool<Tasks extends Record<string, Task>> {
  readonly threads: number;
  readonly #pool: Piscina;
  readonly #closed = new AbortController();

  constructor(
    script: URL,
    options: { threads: number; workerData?: object; keepThreads?: boolean },
  ) {
    this.threads = options.threads;
    this.#pool = new Piscina({
      filename: script.href,
      workerData: options.workerData,
      minThreads: 0,
      maxThreads: options.threads,
      idleTimeout: options.keepThreads ? Infinity : IDLE_MS,
      // Requests come first when cores are short.
      niceIncrement: process.platform === "linux" ? 5 : 0,
    });
  }

  run<Name extends keyof Tasks & string>(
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
