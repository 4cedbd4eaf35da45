import { simulateMotion } from "@stillme/ml/offline";
import { packSamples, type Samples } from "@stillme/schema";
import { Stillme } from "@stillme/sdk/node";
import { Pool } from "undici";
import { SUBMIT } from "../../../sdk/dist/core/submit.js";
import { quantile } from "./generator.js";
import { installEmpty } from "./installation.js";
import { cpuMs, peakMemoryMb } from "./processes.js";
import { Rig } from "./rig.js";

// Oversteps each limit, many times at once and with requests as large as may be, on a server whose
// heap is capped. Then one tenant sends more than the server can take, while another goes on.

const HEAP_CAP_MB = 192;
const MEMORY_BUDGET_MB = 640;
const AT_ONCE = 16;
const TIMES = 64;
const FLOOD = { connections: 1_500, requests: 9_000, sessions: 300 };

const walk = (seconds: number, rateHz = 50, start = 0) =>
  simulateMotion({ person: 1, activity: "walking", seconds, rateHz, start });
const query = (text: string) => Buffer.from(JSON.stringify({ query: text }));
const submit = (input: object) =>
  Buffer.from(JSON.stringify({ query: SUBMIT, variables: { input: { sequence: 1, ...input } } }));
const packed = (samples: Samples, more = {}) =>
  submit({ packed: Buffer.from(packSamples(samples)).toString("base64"), ...more });
const zeros = Array(120_000).fill(0);
const noTimes = new Float64Array();
const nested = (levels: number, first: number) =>
  `${`profiles(first: ${first}) { nodes { user { `.repeat(levels)} id ${"} } } ".repeat(levels)}`;

const FROM_PHONES: [name: string, code: string, body: Buffer][] = [
  ["A request of 16 MiB", "REQUEST_TOO_LARGE", query(" ".repeat(2 ** 24))],
  ["61 s of motion", "BATCH_TOO_LARGE", packed({ motion: walk(61) })],
  ["55,000 packed samples", "BATCH_TOO_LARGE", packed({ motion: walk(55, 1_000) })],
  [
    "120,000 samples in columns",
    "BATCH_TOO_LARGE",
    submit({ motion: { t: zeros, ax: zeros, ay: zeros, az: zeros } }),
  ],
  [
    "150,000 typing entries",
    "INVALID_SAMPLES",
    packed({ keys: Array(150_000).fill({ field: "", fixed: true, t: noTimes }) }),
  ],
  [
    "Unequal columns",
    "INVALID_SAMPLES",
    submit({ motion: { t: [0], ax: zeros.slice(-12_000), ay: [0], az: [0] } }),
  ],
  [
    "A number that is not finite",
    "INVALID_SAMPLES",
    submit({ motion: { t: [0], ax: [1e300], ay: [0], az: [0] } }),
  ],
  [
    "Sample time an hour ahead",
    "SAMPLE_TIME_AHEAD",
    packed({ motion: walk(3, 50, 36e5) }, { sentAt: 0 }),
  ],
];
const FROM_BACKENDS: typeof FROM_PHONES = [
  ["A page of a billion", "PAGE_TOO_LARGE", query("{ users(first: 1000000000) { nodes { id } } }")],
  ["A query 14 deep", "QUERY_TOO_DEEP", query(`{ user(id: "a") { ${nested(4, 1)} } }`)],
  ["A million brackets", "QUERY_TOO_DEEP", query(`{ user(id: ${"[".repeat(1e6)}`)],
  ["Pages within pages", "QUERY_TOO_COSTLY", query(`{ user(id: "a") { ${nested(2, 200)} } }`)],
  ["300,000 fields", "QUERY_TOO_COSTLY", query(`{ tenant { ${"id ".repeat(3e5)} } }`)],
];

await Rig.run(async (rig) => {
  const installation = await installEmpty(rig.postgres, "limits");
  installation.environment.NODE_OPTIONS = `--max-old-space-size=${HEAP_CAP_MB}`;
  installation.environment.STILLME_KEY_RATE_LIMIT = "500";
  const { url, pid } = await rig.startApi(installation);
  const operator = new Stillme({ url, secretKey: installation.operatorKey });
  const pool = new Pool(url);

  async function newTenant(sessions: number) {
    const { secretKey } = (
      await operator.request<{ createTenant: { secretKey: string } }>(
        'mutation { createTenant(name: "bench") { secretKey } }',
      )
    ).createTenant;
    const backend = new Stillme({ url, secretKey });
    const tokens: string[] = [];
    for (let user = 0; user < sessions; user++) {
      const login = { user: `user-${user}`, device: `phone-${user}`, consent: true };
      tokens.push((await backend.startSession(login)).token);
    }
    return { secretKey, tokens };
  }

  async function send(credential: string, body: Buffer) {
    const began = performance.now();
    const headers = { "content-type": "application/json", authorization: `Bearer ${credential}` };
    const code = await pool
      .request({ path: "/graphql", method: "POST", headers, body })
      .then(async (response) => /"code":"(\w+)"/.exec(await response.body.text())?.[1] ?? "OK")
      .catch((error: NodeJS.ErrnoException) => error.code ?? error.message);
    return { code, ms: performance.now() - began };
  }

  async function repeat(
    times: number,
    atOnce: number,
    act: (n: number) => ReturnType<typeof send>,
  ) {
    const answers: { code: string; ms: number }[] = [];
    let sent = 0;
    const sender = async () => {
      while (sent < times) answers.push(await act(sent++));
    };
    await Promise.all(Array.from({ length: atOnce }, sender));
    return answers;
  }

  const table: Record<string, object> = {};
  async function overstep(name: string, code: string, credential: string, body: Buffer) {
    const before = cpuMs(pid);
    const answers = await repeat(TIMES, AT_ONCE, () => send(credential, body));
    const codes = new Set(answers.map((answer) => answer.code));
    // A connection that is refused while it still sends may break before its answer is read.
    const expected = [code, ...(code === "REQUEST_TOO_LARGE" ? ["EPIPE", "ECONNRESET"] : [])];
    if (!codes.has(code) || [...codes].some((each) => !expected.includes(each)))
      process.exitCode = 1;
    table[name] = {
      answers: [...codes].join(),
      "CPU ms each": Math.round(((cpuMs(pid) - before) / TIMES) * 10) / 10,
    };
  }

  const bank = await newTenant(FROM_PHONES.length + 1);
  for (const [index, [name, code, body]] of FROM_PHONES.entries())
    await overstep(name, code, bank.tokens[index + 1], body);
  for (const [name, code, body] of FROM_BACKENDS) await overstep(name, code, bank.secretKey, body);
  for (const [name, credential, field] of [
    ["A token's rate", bank.tokens[0], "sessionStatus { state }"],
    ["A key's rate", bank.secretKey, "tenant { id }"],
  ]) {
    const often = query(
      `{ ${Array.from({ length: 200 }, (_, n) => `a${n}: ${field}`).join(" ")} }`,
    );
    await repeat(3, 1, () => send(credential, often));
    await overstep(name, "RATE_LIMITED", credential, query(`{ ${field} }`));
  }
  console.table(table);

  const [flooder, calm] = [await newTenant(FLOOD.sessions), await newTenant(1)];
  const batch = Buffer.from(packSamples({ motion: walk(2.56) })).toString("base64");
  const batchOf = (sequence: number) => submit({ sequence, packed: batch });
  let flooding = true;
  const flood = repeat(FLOOD.requests, FLOOD.connections, (n) =>
    send(flooder.tokens[n % FLOOD.sessions], batchOf(n)),
  ).finally(() => {
    flooding = false;
  });
  const beside = [];
  while (flooding) beside.push(await send(calm.tokens[0], batchOf(beside.length)));
  const outcomes = {
    "The flood, served": (await flood).filter(({ code }) => code === "OK"),
    "The flood, OVERLOADED": (await flood).filter(({ code }) => code === "OVERLOADED"),
    "The other tenant, served": beside.filter(({ code }) => code === "OK"),
    "The other tenant, refused": beside.filter(({ code }) => code !== "OK"),
  };
  console.table(
    Object.entries(outcomes).map(([who, answers]) => ({
      who,
      requests: answers.length,
      "median ms": Math.round(
        quantile(
          answers.map(({ ms }) => ms),
          0.5,
        ),
      ),
    })),
  );
  const peakMb = peakMemoryMb(pid);
  console.log(`The server's peak memory, with a heap of ${HEAP_CAP_MB} MB: ${peakMb} MB`);
  const fair =
    outcomes["The flood, OVERLOADED"].length > 0 && beside.every(({ code }) => code === "OK");
  if (!fair || peakMb > MEMORY_BUDGET_MB) process.exitCode = 1;
  await pool.destroy();
});
