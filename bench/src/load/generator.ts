import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import type { Call } from "./phone.js";
import { cpuMs } from "./processes.js";

const CONNECTIONS = 256;

export interface Round {
  perSecond: number;
  /** Processor time per request. */
  cpuMs: { server: number; postgres: number; generator: number };
}

export interface Answer {
  call: Call;
  /** On the clock of `performance.now()`. */
  dueAt: number;
  ms: number;
  text: string;
}

/** Sends prepared requests to one server. Any error ends the benchmark. */
export class Generator {
  readonly #pool: Pool;

  constructor(
    url: string,
    private readonly pids: { server: number; postgres: number },
  ) {
    this.#pool = new Pool(url, { connections: CONNECTIONS });
  }

  /** As fast as the server answers. */
  async flood(calls: Call[]): Promise<Round> {
    const used = () => ({
      server: cpuMs(this.pids.server),
      postgres: cpuMs(this.pids.postgres),
      generator: (process.cpuUsage().user + process.cpuUsage().system) / 1000,
    });
    const before = used();
    const began = performance.now();
    const waiting = calls.values();
    await Promise.all(
      Array.from({ length: CONNECTIONS }, async () => {
        for (const call of waiting) await this.#send(call);
      }),
    );
    const perSecond = (1000 * calls.length) / (performance.now() - began);
    const after = used();
    const each = (who: keyof Round["cpuMs"]) => (after[who] - before[who]) / calls.length;
    return {
      perSecond,
      cpuMs: { server: each("server"), postgres: each("postgres"), generator: each("generator") },
    };
  }

  /** On schedule, answered or not. Times count from when each was due, so a stall hides nothing. */
  async pace(calls: Call[], perSecond: number): Promise<Answer[]> {
    const began = performance.now();
    const answers: Promise<Answer>[] = [];
    for (const [index, call] of calls.entries()) {
      const dueAt = began + (1000 * index) / perSecond;
      while (performance.now() < dueAt) await sleep(1);
      answers.push(
        this.#send(call).then((text) => ({ call, dueAt, ms: performance.now() - dueAt, text })),
      );
    }
    return Promise.all(answers);
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  async #send({ phone, body }: Call): Promise<string> {
    const headers = { "content-type": "application/json", authorization: `Bearer ${phone.token}` };
    const response = await this.#pool.request({ path: "/graphql", method: "POST", headers, body });
    const text = await response.body.text();
    if (!text.startsWith('{"data":{') || text.includes('"errors"')) throw new Error(text);
    return text;
  }
}

export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

/** The median of each figure, rounded. */
export function medianOf(rounds: Round[]): Round {
  const median = (read: (round: Round) => number, digits: number) =>
    Number(quantile(rounds.map(read), 0.5).toFixed(digits));
  return {
    perSecond: median(({ perSecond }) => perSecond, 0),
    cpuMs: {
      server: median(({ cpuMs }) => cpuMs.server, 3),
      postgres: median(({ cpuMs }) => cpuMs.postgres, 3),
      generator: median(({ cpuMs }) => cpuMs.generator, 3),
    },
  };
}
