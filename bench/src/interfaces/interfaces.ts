// Times what people call, on the embedded database, for a small data set and one ten times its size.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { STILLME, startStillme } from "../load/processes.js";
import { timeApiCalls } from "./api-calls.js";
import { timeConsole } from "./console-pages.js";
import { Stopwatch } from "./stopwatch.js";

const { values } = parseArgs({ options: { people: { type: "string", default: "5,50" } } });
const watch = new Stopwatch();

for (const people of values.people.split(",")) {
  watch.column = `${people} people, ms`;
  const folder = await mkdtemp(join(tmpdir(), "stillme-bench-"));
  await timeEverything(folder, people).finally(() => rm(folder, { recursive: true }));
}
console.table(watch.table);

async function timeEverything(folder: string, people: string): Promise<void> {
  const [data, recordings, backup] = ["data", "recordings", "backup"].map((name) =>
    join(folder, name),
  );
  const env = { STILLME_DATA: data, STILLME_LOG_LEVEL: "warn", DATABASE_URL: "" };
  const run = (args: string[], more = {}) =>
    promisify(execFile)(process.execPath, [fileURLToPath(STILLME), ...args], {
      env: { ...process.env, ...env, ...more },
      maxBuffer: 2 ** 28,
    });
  const time = (name: string, args: string[], more = {}) =>
    watch.once(`stillme ${name}`, () => run([...name.split(" "), ...args], more));
  const serve = (name: string) =>
    watch.once(name, () => startStillme(["serve", "--port", "0"], env));

  await watch.median("stillme --help", 5, () => run(["--help"]));
  await time("simulate", [recordings, "--people", people]);
  await time("evaluate", [recordings, "--span", "10s", "--activity", "moving"]);
  const server = await serve("stillme serve, first start");
  try {
    const { secretKey } = JSON.parse((await time("tenant create", ["bench", "--json"])).stdout);
    const target = ["--url", server.url, "--key", secretKey];
    await time("replay", [recordings, ...target]);
    const user = await timeApiCalls(watch, server.url, secretKey);
    await timeConsole(watch, /\S+\/setup#\S+/.exec(server.greeting)?.[0] ?? "", user);
    await time("user export", [user, ...target]);
    await time("user erase", [user, ...target]);
  } finally {
    await server.stop();
  }
  await (await serve("stillme serve, again")).stop();
  await time("backup", [backup]);
  const STILLME_MASTER_KEY = await readFile(join(data, "master.key"), "utf8");
  await time("restore", [backup], { STILLME_DATA: join(folder, "restored"), STILLME_MASTER_KEY });
}
