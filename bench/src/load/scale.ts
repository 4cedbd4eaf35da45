import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { medianOf, type Round } from "./generator.js";
import { type Installation, install } from "./installation.js";
import { loadPopulation, PEOPLE } from "./people.js";
import { submitInTurn } from "./phone.js";
import { peakMemoryMb } from "./processes.js";
import { floodAndCount, Rig, type RunningServer } from "./rig.js";

// What ten times the users cost. All of them send in turn, which is the worst case for a cache.

const FACTOR = 10;
const SUBSCRIBERS = 5_000;
const CONNECTING_AT_ONCE = 250;
const THEFT_TURNS = 4;
const THEFT_PER_SECOND = 400;
const LAST_STATUS_MS = 2_000;
const BUDGET = { costRatio: 1.5, memoryMb: 1_024 };

const { values: options } = parseArgs({ options: { rounds: { type: "string", default: "3" } } });
const population = await loadPopulation();

const result = await Rig.run(async (rig) => {
  const prepare = async (name: string, users: number) => {
    const installation = await install(rig.postgres, name, population, users);
    const api = await rig.startApi(installation);
    // A stream's first batch makes no window, and its second loads the model.
    await api.generator.flood(submitInTurn(installation.phones, 2));
    return { installation, api, rounds: [] as Round[] };
  };
  const [few, many] = [await prepare("few", PEOPLE), await prepare("many", FACTOR * PEOPLE)];
  for (let round = 0; round < Number(options.rounds); round++) {
    few.rounds.push(await floodAndCount(rig, few.installation, few.api.generator, FACTOR));
    many.rounds.push(await floodAndCount(rig, many.installation, many.api.generator, 1));
  }
  const [ofFew, ofMany] = [few, many].map(({ installation, api, rounds }) => ({
    users: installation.phones.length,
    ...medianOf(rounds),
    apiPeakMb: peakMemoryMb(api.pid),
  }));
  const cost = ({ cpuMs }: Round) => cpuMs.server + cpuMs.postgres;
  return {
    few: ofFew,
    many: ofMany,
    costRatio: Number((cost(ofMany) / cost(ofFew)).toFixed(2)),
    subscriptions: await holdSubscriptions(rig, many.installation, many.api),
    loadAverage: loadavg()[0],
  };
});
console.dir(result, { depth: null });
const { costRatio, subscriptions } = result;
const kept = subscriptions.upToDate === SUBSCRIBERS && subscriptions.apiPeakMb < BUDGET.memoryMb;
if (costRatio > BUDGET.costRatio || !kept) process.exitCode = 1;

/** Each phone listens on a socket of its own, and is then stolen. It must hear where that leads. */
async function holdSubscriptions(rig: Rig, installation: Installation, api: RunningServer) {
  const phones = installation.phones.slice(0, SUBSCRIBERS);
  const heard = new Map<string, string[]>();
  const untilOpen = async (count: number) => {
    while (heard.size < count && !process.exitCode) await sleep(10);
  };
  const query = "subscription { sessionStatusChanges { state } }";
  for (const [index, { sessionId, token }] of phones.entries()) {
    rig.subscribe<{ state: string }>(api, token, query, ({ state }) =>
      heard.set(sessionId, [...(heard.get(sessionId) ?? []), state]),
    );
    await untilOpen(index - CONNECTING_AT_ONCE);
  }
  await untilOpen(SUBSCRIBERS);
  for (const [index, phone] of phones.entries()) phone.walk = installation.phones[index + 1].walk;
  const answers = await api.generator.pace(submitInTurn(phones, THEFT_TURNS), THEFT_PER_SECOND);
  await sleep(LAST_STATUS_MS);
  const upToDate = answers.slice(-SUBSCRIBERS).filter(({ call, text }) => {
    const answered = JSON.parse(text).data.submitSamples.state;
    const last = heard.get(call.phone.sessionId)?.at(-1);
    // ALLOW may have lapsed since.
    return last === answered || (last === "UNKNOWN" && answered === "ALLOW");
  });
  return {
    open: heard.size,
    changesHeard: [...heard.values()].flat().length - heard.size,
    upToDate: upToDate.length,
    apiPeakMb: peakMemoryMb(api.pid),
  };
}
