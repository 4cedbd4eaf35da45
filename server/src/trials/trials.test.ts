import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { TestPhone } from "../testing/test-phone.js";

const app = useTestApp();

test("a trial's user joins no shared space, and is erased after a day", async () => {
  const bank = await app.newTenant();
  const grant = await bank.run('mutation { startTrial(name: "laptop") { token session { id } } }');
  await new TestPhone(bank, grant).swipe({ person: 9, seconds: 40, taps: 0 });
  await bank.trained();
  for (let person = 1; person <= 5; person++) {
    const act = (phone) => phone.swipe({ person, seconds: 40, taps: 0 });
    await bank.enroll({ user: `u${person}`, device: `d${person}`, act });
  }
  const users = async () =>
    (await bank.run("{ users { nodes { id } } }")).nodes.map(({ id }) => id);
  const spaces = () => bank.sql("SELECT id, cohort FROM shared_spaces WHERE status = 'ACTIVE'");
  const [{ id: trialProfile }] = await bank.sql("SELECT id FROM profiles ORDER BY id LIMIT 1");
  const before = await spaces();
  expect(before).toEqual([
    { id: expect.any(String), cohort: expect.not.arrayContaining([trialProfile]) },
  ]);
  await app.sweep(bank);
  expect(await users()).toHaveLength(6);

  app.advance(25 * 3_600_000);
  await app.sweep(bank);

  expect(await users()).toEqual(["u5", "u4", "u3", "u2", "u1"]);
  expect(await spaces()).toEqual(before);
});
