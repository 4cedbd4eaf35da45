// Times each page of the console on a large tenant in PostgreSQL, and counts its SQL statements.
import { parseArgs } from "node:util";
import { admitDemoOperator, openServices, readConfig, startApi } from "@stillme/server";
import pg from "pg";
import { installEmpty } from "../load/installation.js";
import { Postgres } from "../load/postgres.js";
import { type Page, pagesOf, readOperations } from "./pages.js";
import { SCORES_PER_SESSION, SESSIONS_PER_USER, seed } from "./seed.js";

const ROUNDS = 7;
const { values } = parseArgs({ options: { users: { type: "string", default: "100000" } } });
const users = Number(values.users);
const operations = readOperations();

let statements = 0;
const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (this: pg.Client, ...given: unknown[]) {
  statements++;
  return Reflect.apply(query, this, given);
};

const postgres = await Postgres.create();
try {
  const { name, environment, tenantId } = await installEmpty(postgres, "console");
  const scores = users * SESSIONS_PER_USER * SCORES_PER_SESSION;
  console.error(`Writing ${users} users and ${scores} risk scores`);
  const client = await postgres.connect(name);
  await seed(client, tenantId, users).finally(() => client.end());

  const services = await openServices(readConfig(".", environment));
  const api = await startApi(services, { host: "127.0.0.1", port: 0 });
  const headers = {
    "content-type": "application/json",
    "x-stillme-console": "1",
    "x-stillme-tenant": tenantId,
    cookie: "",
  };
  const run = async (operation: string, variables: object) => {
    const body = JSON.stringify({ query: operations[operation], variables });
    const response = await fetch(`${api.url}/graphql`, { method: "POST", headers, body });
    const { errors } = (await response.json()) as { errors?: { message: string }[] };
    if (errors) throw new Error(`${operation}: ${errors[0].message}`);
    return response;
  };
  const link = await admitDemoOperator(services, { email: "bench@example.com", password: "" });
  const entered = await run("EnterDemo", { token: link.split("#")[1] });
  headers.cookie = entered.headers.getSetCookie()[0].split(";")[0];

  /** A page sends its operations at once, and is loaded when the last has answered. */
  const load = async (page: Page, more = {}) => {
    const [started, before] = [performance.now(), statements];
    await Promise.all(
      Object.entries(page).map(([name, variables]) => run(name, { ...variables, ...more })),
    );
    return { ms: Math.round(performance.now() - started), statements: statements - before };
  };
  const rows: Record<string, object> = {};
  for (const [title, page] of Object.entries(pagesOf(users))) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push((await load(page)).ms);
    rows[title] = {
      "first, ms": times[0],
      "median, ms": times.toSorted((a, b) => a - b)[ROUNDS >> 1],
      "SQL, 2 rows": (await load(page, { first: 2 })).statements,
      "SQL, 200 rows": (await load(page, { first: 200 })).statements,
    };
  }
  console.table(rows);
  await api.close();
  await services.close();
} finally {
  await postgres.remove();
}
