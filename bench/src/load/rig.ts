import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { Generator, type Round } from "./generator.js";
import type { Installation } from "./installation.js";
import { submitInTurn } from "./phone.js";
import { Postgres } from "./postgres.js";
import { type Server, startStillme } from "./processes.js";

export type RunningServer = Server & { generator: Generator };

/** A throwaway PostgreSQL, and everything that a benchmark starts beside it. */
export class Rig {
  readonly #closers: (() => unknown)[] = [];

  private constructor(readonly postgres: Postgres) {}

  static async run<Result>(work: (rig: Rig) => Promise<Result>): Promise<Result> {
    const rig = new Rig(await Postgres.create());
    try {
      return await work(rig);
    } finally {
      for (const close of rig.#closers.reverse()) await close();
      await rig.postgres.remove();
    }
  }

  adopt(server: Server): RunningServer {
    const pids = { server: server.pid, postgres: this.postgres.pid };
    const generator = new Generator(server.url, pids);
    this.#closers.push(server.stop, () => generator.close());
    return { ...server, generator };
  }

  async startApi({ environment }: Installation, { worker = false } = {}) {
    const args = ["serve", "--port", "0", ...(worker ? [] : ["--no-worker"])];
    return this.adopt(await startStillme(args, environment));
  }

  /** On a socket of its own. A failure ends the benchmark. */
  subscribe<Value>({ url }: Server, credential: string, query: string, hear: (_: Value) => void) {
    const client = createClient({
      url: `${url.replace("http", "ws")}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization: `Bearer ${credential}` },
      retryAttempts: 0,
    });
    client.subscribe(
      { query },
      {
        next: ({ data }) => hear(Object.values(data ?? {})[0] as Value),
        error: (failure) => this.#fail(failure),
        complete() {},
      },
    );
    this.#closers.push(() => client.dispose());
  }

  #fail(failure: unknown): void {
    console.error("A subscription failed:", (failure as { reason?: string }).reason ?? failure);
    process.exitCode = 1;
  }
}

/** Sends each phone's next batches. Only those count for which a model's score was stored. */
export async function floodAndCount(
  { postgres }: Rig,
  { name, phones }: Installation,
  generator: Generator,
  turns: number,
): Promise<Round> {
  const sql = "SELECT count(*)::int FROM risk_scores WHERE parts ? 'motion'";
  const count = async () => (await postgres.query<{ count: number }>(sql, name))[0].count;
  const before = await count();
  const calls = submitInTurn(phones, turns);
  const round = await generator.flood(calls);
  return { ...round, perSecond: (round.perSecond * ((await count()) - before)) / calls.length };
}
