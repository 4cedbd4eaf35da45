import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  getNullableType,
  isInputObjectType,
  isLeafType,
  isRequiredArgument,
  isRequiredInputField,
} from "graphql";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { createSchema } from "../../dist/api/schema.js";
import { useTestApp } from "../testing/test-app.js";
import { RECEIVERS_ALLOWED, startReceiver } from "../testing/test-receiver.js";

// The operations come from the schema, so a new one is covered without a word here. If it takes an
// argument that `sampleValue` does not know, the tests fail until it does.

const receiver = await startReceiver();
afterAll(receiver.close);
const app = useTestApp(RECEIVERS_ALLOWED);
const PHONE_MAY = ["submitSamples", "sessionStatus", "sessionStatusChanges", "deviceModel"];
const OPERATOR_MAY = ["tenants", "createTenant", "recoverTenant", "eraseTenant", "createResetLink"];
const ANALYST_MAY_CHANGE = [
  "markAsFraud",
  "markAsOwner",
  "lockSession",
  "unlockSession",
  "stageTakeover",
];

const schema = createSchema();
const allOperations = ["query", "mutation", "subscription"].flatMap((kind) =>
  Object.values(schema.getRootType(kind).getFields()).map((field) => ({
    kind,
    field,
    name: field.name,
  })),
);

const concernsAccount = ({ field }) => /member|visitor/.test(field.extensions.allow.join());
const operations = allOperations.filter((operation) => !concernsAccount(operation));

/** A tenant with something in every table, and each id by which it could be reached. */
async function populate(name) {
  const tenant = await app.newTenant();
  const profile = { user: `${name}-user`, device: `${name}-device` };
  await tenant.enroll({ ...profile, seconds: 180 });
  const phone = await tenant.signIn(profile);
  await phone.carry({ person: 1, seconds: 10 });
  await phone.assess();
  await tenant.run(`mutation { createWebhookEndpoint(
    input: {url: "${receiver.url}", eventTypes: CHALLENGE_FAILED}) { secret } }`);
  await phone.reportChallenge(false);
  const settled = `SELECT FROM webhook_deliveries, webhook_endpoints, event_counters
    WHERE next_attempt_at IS NULL AND cursor = last_cursor`;
  await vi.waitUntil(async () => (await tenant.sql(settled)).length > 0, 30_000);
  await tenant.run(`mutation { createSecretKey(name: "${name}-key") { secret } }`);
  const email = `${name}-analyst@example.com`;
  const analyst = await tenant.newMember("ANALYST", email);
  await tenant.invite(`${name}-invited@example.com`, "ADMIN");
  const rows = Object.values(await tenant.tables())
    .flat()
    .join();
  const uuids = new Set(rows.match(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g));
  return {
    tenant,
    phone,
    profile,
    analyst,
    email,
    ids: [...uuids, profile.user, profile.device, email],
  };
}

function sampleValue({ name, type }, target) {
  const inner = getNullableType(type);
  if (isInputObjectType(inner)) return valuesFor(Object.values(inner.getFields()), target);
  const known = {
    ...target.profile,
    id: target.id,
    sessionId: target.id,
    name: "name",
    passed: true,
    sequence: 99,
    action: "payment",
    ranking: ["LIGHT"],
    revision: 0,
    pin: "1234",
    email: target.email,
    role: "ADMIN",
    token: "token",
    password: "a long password",
    newPassword: "a long password",
    code: "123456",
    url: receiver.url,
  };
  if (!(name in known)) throw new Error(`Give sampleValue a value for "${name}".`);
  return known[name];
}

function valuesFor(inputs, target) {
  const optional = { consent: true, enroll: true, age: 5, challengeRate: 0.2, after: target.after };
  return Object.fromEntries(
    inputs.map((input) => {
      const required = isRequiredArgument(input) || isRequiredInputField(input);
      return [
        input.name,
        required ? sampleValue(input, target) : (optional[input.name] ?? input.defaultValue),
      ];
    }),
  );
}

/** Every field of a type, and of what it refers to. */
function selectionOf(type, depth = 3) {
  const named = getNamedType(type);
  if (isLeafType(named)) return "";
  const fields = Object.values(named.getFields())
    .filter((field) => depth > 1 || isLeafType(getNamedType(field.type)))
    .map(
      (field) =>
        `${field.name}${field.args.length ? "(first: 2)" : ""} ${selectionOf(field.type, depth - 1)}`,
    );
  return `{ __typename ${fields.join(" ")} }`;
}

/** Gives the data or the error, of a subscription its first. */
async function call(client, { kind, field }, target) {
  const list = (describeOne) => (field.args.length ? `(${field.args.map(describeOne)})` : "");
  const query = `${kind} ${list(({ name, type }) => `$${name}: ${type}`)} {
    ${field.name}${list(({ name }) => `${name}: $${name}`)} ${selectionOf(field.type)} }`;
  const variables = {
    ...valuesFor(field.args, { ...target, after: kind === "subscription" ? "0" : undefined }),
  };
  if (field.args.some(({ name }) => name === "first")) variables.first = 5;
  const result =
    kind === "subscription"
      ? client.subscribe(query, variables).next()
      : client.run(query, variables);
  return result.then(
    (data) => ({ data }),
    ({ code }) => ({ code }),
  );
}

let bank;
let outsider;
beforeAll(async () => {
  bank = await populate("bank");
  outsider = (await (await app.newTenant()).newMember("ADMIN")).in(bank.tenant);
});

describe.each(operations)("$name", (operation) => {
  const { name, field } = operation;
  const inputs = field.args.flatMap((arg) =>
    Object.keys(getNamedType(arg.type).getFields?.() ?? { [arg.name]: arg }),
  );
  const takesId = inputs.some((input) => input === "id" || input.endsWith("Id"));

  test("finds and changes nothing of another tenant's", async () => {
    const shop = await app.newTenant();
    const shopPhone = await shop.signIn();
    await shopPhone.reportChallenge(false);
    const before = await bank.tenant.tables();
    const client = PHONE_MAY.includes(name) ? shopPhone : shop;

    for (const id of takesId ? bank.ids : [null]) {
      const { data, code } = await call(client, operation, { ...bank, id });
      if (OPERATOR_MAY.includes(name)) expect(code).toBe("FORBIDDEN");
      else if (code) expect(code).toMatch(/_NOT_FOUND$|^ON_DEVICE_SCORING_OFF$/);
      else if (takesId) expect(data).toBeNull();
      // These two make the shop's own user of that name, so the name comes back, and nothing else.
      const echoed = ["startSession", "saveUser"].includes(name) ? Object.values(bank.profile) : [];
      const shown = bank.ids.filter((secret) => JSON.stringify(data ?? "").includes(secret));
      expect(shown.filter((secret) => !echoed.includes(secret))).toEqual([]);
    }
    expect(await bank.tenant.tables()).toEqual(before);
  });

  test("is refused to every caller that it is not for", async () => {
    const before = await bank.tenant.tables();
    const target = { ...bank, id: bank.phone.id };
    const isForAnalysts =
      operation.kind === "mutation"
        ? ANALYST_MAY_CHANGE.includes(name)
        : field.extensions.allow.includes("READ");
    const refused = [
      ...(PHONE_MAY.includes(name) ? [bank.tenant] : [bank.phone]),
      ...(OPERATOR_MAY.includes(name) ? [bank.tenant] : [app.operator]),
      outsider,
      ...(isForAnalysts ? [] : [bank.analyst]),
    ];

    for (const client of refused)
      expect(await call(client, operation, target)).toEqual({ code: "FORBIDDEN" });
    const unknown = operation.kind === "subscription" ? 4403 : "UNAUTHENTICATED";
    for (const credential of [
      undefined,
      `${bank.tenant.credential.slice(0, -4)}AAAA`,
      `${bank.phone.credential}x`,
    ]) {
      expect(await call(app.client(credential), operation, target)).toEqual({ code: unknown });
    }
    expect(await bank.tenant.tables()).toEqual(before);
  });
});

test.each(allOperations.filter(concernsAccount))(
  "$name takes no key or token",
  async (operation) => {
    for (const client of [bank.tenant, bank.phone, app.operator])
      expect(await call(client, operation, bank)).toEqual({ code: "FORBIDDEN" });
  },
);

test("the same calls do find a tenant's own data, so finding nothing means something", async () => {
  const own = await populate("own");
  await own.tenant.updatePolicy({ onDeviceScoring: true });
  await own.phone.reportChallenge(true);
  for (const operation of operations.filter(({ kind }) => kind === "query")) {
    const client = PHONE_MAY.includes(operation.name)
      ? own.phone
      : OPERATOR_MAY.includes(operation.name)
        ? app.operator
        : own.tenant;
    const outcomes = [];
    for (const id of own.ids) outcomes.push(await call(client, operation, { ...own, id }));
    expect(
      outcomes.some(({ data }) => data),
      operation.name,
    ).toBe(true);
  }
});

test("a session token is shown no score", async () => {
  const served = buildClientSchema((await app.client().post(getIntrospectionQuery())).data);
  const types = operations
    .filter(({ name }) => PHONE_MAY.includes(name) && name !== "deviceModel")
    .map(({ field }) => getNamedType(field.type).name);
  for (const type of types)
    expect(Object.keys(served.getType(type).getFields())).toEqual([
      "state",
      "verifiedUntil",
      "sampling",
    ]);
});
