import { randomBytes } from "node:crypto";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openServices, readConfig, rotateMasterKey } from "@stillme/server";
import { URI } from "otpauth";
import { describe, expect, onTestFinished, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { createTestDatabase, onPostgres } from "../testing/test-database.js";
import { PASSWORD, TestMember } from "../testing/test-member.js";

// Both wait for the run on PostgreSQL, since the embedded database starts five times here.
describe.runIf(onPostgres).each([
  ["PostgreSQL", {}],
  ["the embedded database", { DATABASE_URL: "", STILLME_MASTER_KEY: "" }],
])("on %s", (_, environment) => {
  const app = useTestApp(environment);

  test("after a rotation the new key opens models and second factors, and the old one nothing", async () => {
    const bank = await app.newTenant();
    await bank.enroll({ seconds: 70 });
    const member = await bank.newMember("ADMIN", "ada@example.com");
    const { uri } = await member.run(
      `mutation { addSecondFactor(password: "${PASSWORD}") { uri } }`,
    );
    const code = () => URI.parse(uri).generate({ timestamp: app.now });
    await member.run(`mutation { confirmSecondFactor(code: "${code()}") }`);
    const { secrets: old } = app.services;
    const keyFile = join(app.config.dataFolder, "master.key");
    const oldKey = app.config.masterKey ?? (await readFile(keyFile, "utf8"));
    const newKey = app.config.masterKey ? randomBytes(32).toString("base64") : undefined;
    await expect(rotateMasterKey(app.config, newKey)).rejects.toThrow(/Stop (it|Stillme's)/);
    await app.close();

    const { oldKeyFile } = await rotateMasterKey(app.config, newKey);
    if (newKey) {
      await expect(openServices(app.config)).rejects.toThrow("The master key is not the one");
    } else {
      expect(await readFile(oldKeyFile, "utf8")).toBe(oldKey);
      // As after a crash between the commit and the key file's replacement.
      await rename(keyFile, `${keyFile}.next`);
      await writeFile(keyFile, oldKey);
      const another = randomBytes(32).toString("base64");
      await expect(rotateMasterKey(app.config, another)).rejects.toThrow("Finish it first");
    }
    await rotateMasterKey(app.config, newKey);

    app.config.masterKey = newKey;
    await app.open(Number(new URL(app.url).port));
    expect(await (await bank.signIn()).carry({ person: 1, seconds: 30 })).toContain("ALLOW");
    await new TestMember(app).signIn("ada@example.com", { code: code() });
    const [{ wrapped }] = await bank.sql("SELECT wrapped_key AS wrapped FROM tenant_settings");
    expect(() => old.wrapping.open(wrapped, `tenant-key/${bank.id}`)).toThrow("authenticate");
    await expect(app.client(old.operatorKey).run("{ tenants { nodes { id } } }")).rejects.toThrow(
      "unknown or revoked",
    );
  });
});

test.runIf(onPostgres)("a server holds off a rotation whatever its URL calls it", async () => {
  const { folder, environment, drop } = await createTestDatabase();
  onTestFinished(drop);
  const url = new URL(environment.DATABASE_URL);
  url.searchParams.set("application_name", "fraud");
  const config = readConfig(folder, { ...environment, DATABASE_URL: url.href });
  onTestFinished((await openServices(config, { migrate: true })).close);

  const rotation = rotateMasterKey(config, randomBytes(32).toString("base64"));

  await expect(rotation).rejects.toThrow("Stop Stillme's processes");
});
