import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type Generator, medianOf, quantile, type Round } from "./generator.js";
import { type Installation, install } from "./installation.js";
import { loadPopulation, PEOPLE } from "./people.js";
import { submitInTurn } from "./phone.js";
import { peakMemoryMb, startServer } from "./processes.js";
import { floodAndCount, Rig } from "./rig.js";

// Batches a second that one API process scores, decides and commits, beside those that the stock
// design stores. Rounds alternate, so that whatever else the machine does falls on both alike.

const STOCK_SERVER = new URL("stock-server.js", import.meta.url);
/** In a round, each user sends this many batches to Stillme, and half as many to the stock server. */
const TURNS = 8;
const HALF_LOAD_TURNS = 10;
const THEFTS = 100;
const LAST_EVENT_MS = 1_000;

const { values: options } = parseArgs({
  options: { json: { type: "boolean" }, rounds: { type: "string", default: "5" } },
});
const population = await loadPopulation();

const result = await Rig.run(async (rig) => {
  const installation = await install(rig.postgres, "stillme", population, PEOPLE);
  const { phones } = installation;
  const api = await rig.startApi(installation);
  const stockEnvironment = {
    DATABASE_URL: await rig.postgres.createDatabase("stock"),
    NODE_ENV: "production",
  };
  const stockServer = rig.adopt(await startServer(STOCK_SERVER, [], stockEnvironment));
  const windows = phones.map((phone) => phone.store());

  const rounds: Record<"stock" | "scored", Round[]> = { stock: [], scored: [] };
  // One more, since the first only warms both up.
  for (let round = 0; round <= Number(options.rounds); round++) {
    const stock = await stockServer.generator.flood(
      Array(TURNS / 2)
        .fill(windows)
        .flat(),
    );
    const scored = await floodAndCount(rig, installation, api.generator, TURNS);
    if (round === 0) continue;
    rounds.stock.push(stock);
    rounds.scored.push(scored);
    console.error(`Round ${round}: ${scored.perSecond | 0} scored, ${stock.perSecond | 0} stock`);
  }
  const [stock, scored] = [medianOf(rounds.stock), medianOf(rounds.scored)];
  return {
    users: PEOPLE,
    scoredPerSecond: scored.perSecond,
    stockPerSecond: stock.perSecond,
    ratio: Number((scored.perSecond / stock.perSecond).toFixed(2)),
    ...(await measureLatency(rig, installation, api.generator, scored.perSecond / 2)),
    scoredCpuMs: scored.cpuMs,
    stockCpuMs: stock.cpuMs,
    apiPeakMb: peakMemoryMb(api.pid),
    loadAverage: loadavg()[0],
  };
});
console.log(options.json ? JSON.stringify(result) : result);

/** Some phones are stolen meanwhile. A lock's time runs from when the batch that caused it was due. */
async function measureLatency(
  rig: Rig,
  installation: Installation,
  generator: Generator,
  perSecond: number,
) {
  const { phones, secretKey } = installation;
  const heardAt = new Map<string, number>();
  rig.subscribe<{ sessionId: string; state: string }>(
    await rig.startApi(installation),
    secretKey,
    "subscription { lockEvents { sessionId state } }",
    ({ sessionId, state }) => state === "LOCK" && heardAt.set(sessionId, performance.now()),
  );
  await generator.pace(submitInTurn(phones, 1), perSecond);
  for (let theft = 0; theft < PEOPLE; theft += PEOPLE / THEFTS)
    phones[theft].walk = phones[theft + 1].walk;
  const answers = await generator.pace(submitInTurn(phones, HALF_LOAD_TURNS), perSecond);
  await sleep(LAST_EVENT_MS);

  const lockMs = phones.flatMap((phone) => {
    const own = answers.filter(({ call }) => call.phone === phone);
    const locking = own.findIndex(({ text }) => text.includes('"LOCK"'));
    // One that was locked from the start has no time.
    return locking > 0 ? [(heardAt.get(phone.sessionId) ?? Infinity) - own[locking].dueAt] : [];
  });
  if (lockMs.length === 0 || lockMs.includes(Infinity)) throw new Error("A lock was not heard.");
  const batchMs = answers.map(({ ms }) => ms);
  const at = (times: number[], share: number) => Number(quantile(times, share).toFixed(1));
  return {
    halfLoadMedianMs: at(batchMs, 0.5),
    halfLoadP99Ms: at(batchMs, 0.99),
    locks: lockMs.length,
    lockMedianMs: at(lockMs, 0.5),
    lockSlowestMs: at(lockMs, 1),
  };
}
