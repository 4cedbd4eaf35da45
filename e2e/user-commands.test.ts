import { expect, test } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";
import { packed } from "../server/src/testing/test-phone.js";
import { commandLine } from "./testing/cli.js";

const app = useTestApp();

test("user export prints samples as columns, context's too, until user erase", async () => {
  const bank = await app.newTenant();
  const phone = await bank.signIn();
  const columns = new Map([["light.lux", Float32Array.of(120)]]);
  await phone.submit({ packed: packed({ context: { t: Float64Array.of(5), columns } }) });
  const { stillme } = commandLine(app.config.dataFolder);
  const run = (command) =>
    stillme("user", command, "ada", "--url", app.url, "--key", bank.credential);

  const lines = (await run("export")).stdout.trim().split("\n").map(JSON.parse);

  expect(lines[0]).toMatchObject({ version: 1, user: "ada" });
  expect(lines.find(({ table }) => table === "batches").data.samples).toEqual({
    context: { t: [5], columns: { "light.lux": [120] } },
  });
  expect((await run("erase")).stdout).toBe("Erased ada.\n");
  expect(await bank.sql("SELECT FROM users")).toEqual([]);
});
