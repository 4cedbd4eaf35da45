import { readFileSync } from "node:fs";
import { getIntrospectionQuery, isInputObjectType, isObjectType } from "graphql";
import { expect, test } from "vitest";
import { createSchema } from "../../dist/api/schema.js";
import { ERROR_CATALOG } from "../errors.js";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp({
  STILLME_TOKEN_RATE_LIMIT: "5",
  STILLME_KEY_RATE_LIMIT: "30",
  STILLME_LOG_LEVEL: "silent",
});

const nested = (levels) =>
  `${"profiles(first: 1) { nodes { user { ".repeat(levels)} id ${"} } } ".repeat(levels)}`;
const doubling = Array.from(
  { length: 14 },
  (_, n) => `fragment F${n} on Tenant { ...F${n + 1} ...F${n + 1} }`,
);

test.each([
  ["a request over 1 MiB", `{ tenant { id } }${" ".repeat(2 ** 20)}`, 413, "REQUEST_TOO_LARGE"],
  ["a page over 200", "{ users(first: 201) { nodes { id } } }", 200, "PAGE_TOO_LARGE"],
  ["an empty page", "{ users(first: 0) { nodes { id } } }", 200, "BAD_USER_INPUT"],
  ["a false cursor", '{ users(after: "x") { nodes { id } } }', 200, "BAD_CURSOR"],
  ["a deep query", `{ user(id: "ada") { ${nested(4)} } }`, 400, "QUERY_TOO_DEEP"],
  ["brackets beyond the parser", `{ user(id: ${"[".repeat(100_000)}`, 400, "QUERY_TOO_DEEP"],
  [
    "pages within pages",
    "query ($n: Int! = 200) { users(first: $n) { nodes { profiles(first: $n) { nodes { training } } } } }",
    400,
    "QUERY_TOO_COSTLY",
  ],
  ["one field very often", `{ tenant { ${"id ".repeat(100_000)} } }`, 400, "QUERY_TOO_COSTLY"],
  [
    "fragments that double",
    `{ tenant { ...F0 } } ${doubling.join(" ")} fragment F14 on Tenant { id }`,
    400,
    "QUERY_TOO_COSTLY",
  ],
  [
    "aliases in an introspection",
    "{ __schema { ...S } } fragment S on __Schema { a: types { name } }",
    400,
    "QUERY_TOO_COSTLY",
  ],
  ["a subscription over HTTP", "subscription { lockEvents { cursor } }", 400, "BAD_REQUEST"],
  ["a syntax error", "{ tenant {", 400, "GRAPHQL_PARSE_FAILED"],
  ["an unknown field", "{ nothing }", 400, "GRAPHQL_VALIDATION_FAILED"],
  ["an id with NUL", '{ user(id: "a\\u0000") { id } }', 200, "BAD_USER_INPUT"],
  ["a very long id", `{ user(id: "${"a".repeat(257)}") { id } }`, 200, "BAD_USER_INPUT"],
  ["an id that is none", 'mutation { endSession(id: "x") { id } }', 200, "SESSION_NOT_FOUND"],
])("%s is refused with its code", async (_, query, status, code) => {
  const bank = await app.newTenant();
  expect(await bank.post(query)).toMatchObject({ status, errors: [{ extensions: { code } }] });
});

test("the limits on queries hold on a socket too", async () => {
  const bank = await app.newTenant();
  const deep = bank.subscribe(`subscription { allEvents { user { ${nested(4)} } } }`);
  await expect(deep.next()).rejects.toMatchObject({ code: "QUERY_TOO_DEEP", limit: 10 });
});

test("a body that is not JSON is refused as a bad request", async () => {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${app.url}/graphql`, { method: "POST", headers, body: "{" });
  expect(await response.json()).toMatchObject({
    errors: [{ extensions: { code: "BAD_REQUEST" } }],
  });
});

test("a token or key over its rate is told when to try again, and others go on", async () => {
  const bank = await app.newTenant();
  const [busy, calm] = [await bank.signIn(), await bank.signIn()];
  const often = (count, field) =>
    `{ ${Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(" ")} }`;

  expect(await busy.post(often(6, "sessionStatus { state }"))).toMatchObject({
    status: 429,
    errors: [{ extensions: { code: "RATE_LIMITED", limit: 5, retryAfterMs: expect.any(Number) } }],
  });
  await expect(bank.run(often(31, "tenant { id }"))).rejects.toMatchObject({
    code: "RATE_LIMITED",
    limit: 30,
  });
  expect(await calm.run("{ sessionStatus { state } }")).toEqual({ state: "LEARNING" });
});

test("pages follow one another without a gap or a repeat", async () => {
  const bank = await app.newTenant();
  for (const user of ["a", "b", "c", "d"]) await bank.signIn({ user });
  const query =
    "query ($after: String) { sessions(first: 2, after: $after) { nodes { user { id } } pageInfo { hasNextPage endCursor } } }";

  const first = await bank.run(query);
  const second = await bank.run(query, { after: first.pageInfo.endCursor });

  expect([...first.nodes, ...second.nodes].map(({ user }) => user.id)).toEqual([
    "d",
    "c",
    "b",
    "a",
  ]);
  expect([first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false]);
});

test("a page within a page is fine at the default size, and an empty page keeps its cursor", async () => {
  const bank = await app.newTenant();
  expect(await bank.run("{ users { nodes { id profiles { nodes { openDoubt } } } } }")).toEqual({
    nodes: [],
  });
  expect(await bank.run('{ events(after: "0") { pageInfo { endCursor } } }')).toEqual({
    pageInfo: { endCursor: "0" },
  });
});

test("an unexpected failure shows the caller nothing of its cause", async () => {
  const bank = await app.newTenant();
  await bank.sql("DELETE FROM tenant_settings");
  await expect(bank.run("{ tenant { policy { challengeRate } } }")).rejects.toMatchObject({
    code: "INTERNAL_SERVER_ERROR",
    message: "The server failed. The cause is in its log.",
  });
});

test("tools can read the schema without a key", async () => {
  expect((await app.client().post(getIntrospectionQuery())).data.__schema.queryType.name).toBe(
    "Query",
  );
});

test("everything in the schema has a description", () => {
  const own = Object.values(createSchema().getTypeMap()).filter(
    ({ name }) => !name.startsWith("__"),
  );
  const parts = own.flatMap((type) => {
    const members =
      isObjectType(type) || isInputObjectType(type)
        ? Object.values(type.getFields())
        : (type.getValues?.() ?? []);
    const isRoot = ["Query", "Mutation", "Subscription"].includes(type.name);
    return [...(isRoot ? [] : [type]), ...members, ...members.flatMap(({ args = [] }) => args)];
  });
  expect(
    parts
      .filter(({ description }) => !description || description.startsWith("undefined"))
      .map(({ name }) => name),
  ).toEqual([]);
});

test("the manual lists every error code", () => {
  const manual = readFileSync(new URL("../../../docs/api.md", import.meta.url), "utf8");
  expect(Object.keys(ERROR_CATALOG).filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});
