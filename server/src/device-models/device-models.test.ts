import { importSPKI, jwtVerify } from "jose";
import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const download = (phone) => phone.run("{ deviceModel }");

async function verified(jwt, tenant) {
  const { modelSigningKey } = await tenant.run("{ tenant { modelSigningKey } }");
  return (
    await jwtVerify(jwt, await importSPKI(modelSigningKey, "ES256"), {
      currentDate: new Date(app.now),
    })
  ).payload;
}

test("it is off by default, and then only for a session that is allowed or verified", async () => {
  const bank = await app.newTenant();
  const owner = await bank.signIn({ enroll: true });
  await expect(download(owner)).rejects.toMatchObject({ code: "ON_DEVICE_SCORING_OFF" });

  await bank.updatePolicy({ onDeviceScoring: true });

  await expect(download(await bank.signIn())).rejects.toMatchObject({
    code: "OWNER_NOT_ESTABLISHED",
  });
  expect(await verified(await download(owner), bank)).toMatchObject({ version: 1, models: {} });
});

test("the download is the same whoever else is in the tenant, and only its own tenant's key verifies it", async () => {
  const [alone, crowded] = [await app.newTenant(), await app.newTenant()];
  for (const person of [2, 3, 4, 5])
    await crowded.enroll({ person, user: `user-${person}`, seconds: 70 });
  const jwts = [];
  for (const tenant of [alone, crowded]) {
    await tenant.updatePolicy({ onDeviceScoring: true });
    await tenant.enroll({ act: (phone) => phone.carry({ person: 1, seconds: 70, take: 99 }) });
    jwts.push(await download(await tenant.signIn({ enroll: true })));
  }

  expect((await crowded.models()).some(({ sharedSpaceId }) => sharedSpaceId)).toBe(true);
  const { models } = await verified(jwts[0], alone);
  expect(Object.keys(models)).toEqual(["motion:moving"]);
  expect((await verified(jwts[1], crowded)).models).toEqual(models);
  await expect(verified(jwts[0], crowded)).rejects.toThrow("signature");
});
