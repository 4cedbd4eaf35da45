import { beforeAll, expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();

const list = (tenant, args, fields = "id") =>
  tenant.run(
    `{ userSummaries(${args}) { nodes { ${fields} } pageInfo { endCursor hasNextPage } } }`,
  );

/** Follows the cursors two rows at a time. */
async function allIds(tenant, args) {
  const ids = [];
  for (let after = null, more = true; more; ) {
    const { nodes, pageInfo } = await list(
      tenant,
      `${args} first: 2 after: ${JSON.stringify(after)}`,
    );
    ids.push(...nodes.map(({ id }) => id));
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return ids;
}

test("users are found by any part of their id, and paged whole in each order", async () => {
  const bank = await app.newTenant();
  for (const user of ["b", "c_1", "a%", "cx1", "b"]) {
    app.advance(1_000);
    await bank.signIn({ user });
  }
  await bank.run('mutation { saveUser(input: {user: "d"}) { id } }');

  expect(await allIds(bank, "order: LAST_LOGIN")).toEqual(["b", "cx1", "a%", "c_1", "d"]);
  expect(await allIds(bank, "order: FIRST_SEEN descending: false")).toEqual([
    "b",
    "c_1",
    "a%",
    "cx1",
    "d",
  ]);
  expect(await allIds(bank, "order: ID descending: false")).toEqual(["a%", "b", "c_1", "cx1", "d"]);
  expect(await allIds(bank, 'search: "C_"')).toEqual(["c_1"]);
  expect(await allIds(bank, 'search: "%"')).toEqual(["a%"]);
  const { endCursor } = (await list(bank, "order: ID")).pageInfo;
  for (const after of [endCursor, "x"])
    await expect(list(bank, `order: EER after: "${after}"`)).rejects.toMatchObject({
      code: "BAD_CURSOR",
    });
});

let bank;
beforeAll(async () => {
  bank = await app.newTenant();
  await app.withJobsHeld(async () => {
    for (let person = 1; person <= 5; person++) {
      for (const seconds of [80, 40]) {
        const phone = await bank.signIn({ user: `u${person}`, device: `d${person}`, enroll: true });
        await phone.carry({ person, seconds, batchSeconds: 60 });
        await phone.end();
      }
    }
  });
  await bank.trained();
  for (let person = 1; person <= 5; person++) {
    if (person < 5) await bank.endEnrollment({ user: `u${person}`, device: `d${person}` });
    await (await bank.signIn({ user: `u${person}`, device: `d${person}` })).end();
  }
  await bank.trained();
});

test("a user is listed with their model's EER, and with none after a reset", async () => {
  const profile = { user: "u4", device: "d4" };
  const { activeModels } = await bank.profile(
    "activeModels { errors { eer { value low high } scoreBins { genuine impostor } } }",
    profile,
  );
  const [{ errors }] = activeModels;
  const row = async () =>
    (await list(bank, 'search: "u4"', "eer { value low high } enrollment")).nodes;
  expect(await row()).toEqual([{ eer: errors.eer, enrollment: "ENROLLED" }]);
  for (const side of ["genuine", "impostor"])
    expect(errors.scoreBins.reduce((sum, bin) => sum + bin[side], 0)).toBeCloseTo(1);

  await bank.run('mutation { resetProfile(input: {user: "u4", device: "d4"}) { createdAt } }');

  expect(await row()).toEqual([{ eer: null, enrollment: "NONE" }]);
  for (const descending of [true, false])
    expect((await allIds(bank, `order: EER descending: ${descending}`)).slice(4)).toEqual(["u4"]);
  const { bins, ...spread } = await bank.run("{ eerSpread { users measured bins { users } } }");
  expect(spread).toEqual({ users: 5, measured: 4 });
  expect(bins.reduce((sum, { users }) => sum + users, 0)).toBe(4);
});

test("the counts and the list give each session the state that it has itself", async () => {
  const visit = (person, more) =>
    bank.signIn({ user: `u${person}`, device: `d${person}`, ...more });
  const expectStates = async (expected) => {
    const { nodes } = await bank.run(
      "{ sessions(open: true) { nodes { decidedState user { id } } } }",
    );
    const own = Object.fromEntries(nodes.map(({ user, decidedState }) => [user.id, decidedState]));
    expect(own).toEqual(expected);
    const listed = (await list(bank, "first: 9", "id state")).nodes.filter(({ id }) => id in own);
    expect(Object.fromEntries(listed.map(({ id, state }) => [id, state]))).toEqual(expected);
    for (const { state, sessions } of await bank.run("{ liveSessions { state sessions } }"))
      expect(sessions, state).toBe(Object.values(expected).filter((each) => each === state).length);
  };
  await (await visit(2)).reportChallenge(false);
  await visit(3);
  await (await visit(4, { enroll: true })).carry({ person: 4, seconds: 30 });
  await visit(5, { enroll: true });
  await (await visit(1)).carry({ person: 1, seconds: 30, take: 99 });
  const others = { u2: "LOCK", u3: "UNKNOWN", u4: "LEARNING", u5: "LEARNING" };

  await expectStates({ u1: "ALLOW", ...others });
  expect((await list(bank, 'search: "u4"', "enrollment enrollmentProgress")).nodes).toEqual([
    { enrollment: "COLLECTING", enrollmentProgress: expect.closeTo(0.5, 1) },
  ]);
  app.advance(60_000);
  await expectStates({ u1: "UNKNOWN", ...others });
  app.advance(30 * 60_000);
  await expectStates({});
});

test("fraud in an enrolling visit takes its samples out of the other users' models too", async () => {
  const other = { user: "u2", device: "d2" };
  const spacesOf = async () =>
    (await bank.models(other)).flatMap(({ sharedSpaceId }) => sharedSpaceId ?? []);
  const [tainted] = await spacesOf();
  const { sessions } = await bank.profile("sessions { nodes { id } }", {
    user: "u1",
    device: "d1",
  });
  expect(tainted).toBeDefined();

  await bank.run(`mutation { markAsFraud(id: "${sessions.nodes.at(-1).id}") { id } }`);

  expect(await spacesOf()).toEqual([]);
  expect((await bank.tables()).shared_spaces.join()).not.toContain(tainted);
  expect(await bank.models(other)).toContainEqual(expect.objectContaining({ status: "ACTIVE" }));
});
