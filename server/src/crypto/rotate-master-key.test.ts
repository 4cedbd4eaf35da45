import { randomBytes } from "node:crypto";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openServices, rotateMasterKey } from "@stillme/server";
import { URI } from "otpauth";
import { describe, expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { onPostgres } from "../testing/test-database.js";
import { PASSWORD, TestMember } from "../testing/test-member.js";

// Both wait for the run on PostgreSQL, since the embedded database starts four times here.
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

    await rotateMasterKey(app.config, newKey);
    if (newKey) {
      await expect(openServices(app.config)).rejects.toThrow("The master key is not the one");
    } else {
      // As after a crash between the commit and the key file's replacement.
      await rename(keyFile, `${keyFile}.next`);
      await writeFile(keyFile, oldKey);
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
