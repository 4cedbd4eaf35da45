import { once } from "node:events";
import { Command } from "commander";
import { jsonOption, keyOption, urlOption } from "../options.js";
import { printResult } from "../output.js";

interface Target {
  url: string;
  key: string;
  json?: boolean;
}

interface ExportPage {
  nodes: { table: string; json: string }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Erasing a member of a cohort can take minutes. Node's fetch waits no longer than this. */
const TIMEOUT_MS = 300_000;
const EXPORT_VERSION = 1;
const EXPORT = `query ($user: ID!, $after: String) {
  exportUser(user: $user, first: 200, after: $after) {
    nodes { table json } pageInfo { hasNextPage endCursor } } }`;

function commandOnUser(name: string): Command {
  return new Command(name)
    .argument("<user>", "the tenant's own id for the person")
    .addOption(urlOption())
    .addOption(keyOption());
}

async function connect({ url, key }: Target) {
  const { Stillme } = await import("@stillme/sdk/node");
  return new Stillme({ url, secretKey: key, timeoutMs: TIMEOUT_MS });
}

const exportCommand = commandOnUser("export")
  .description("print all that is stored about a user, as JSON lines")
  .action(async (user: string, target: Target) => {
    const { unpackSamples } = await import("@stillme/schema");
    const stillme = await connect(target);
    const read = async (after: string | null) =>
      (await stillme.request<{ exportUser: ExportPage }>(EXPORT, { user, after })).exportUser;
    let page = await read(null);
    await printLine({ version: EXPORT_VERSION, user, exportedAt: new Date() });
    for (;;) {
      for (const { table, json } of page.nodes) {
        const { packed, ...row }: { packed?: string } = JSON.parse(json);
        const samples = packed && unpackSamples(Buffer.from(packed, "base64"));
        await printLine({ table, data: { ...row, samples } });
      }
      if (!page.pageInfo.hasNextPage) return;
      page = await read(page.pageInfo.endCursor);
    }
  });

const eraseCommand = commandOnUser("erase")
  .description("delete a user and every model made from them, for good")
  .addOption(jsonOption())
  .action(async (user: string, target: Target) => {
    const { erasedAt } = await (await connect(target)).request<{ erasedAt: string }>(
      "mutation ($user: ID!) { erasedAt: eraseUser(user: $user) }",
      { user },
    );
    printResult({ erasedAt }, target, () => `Erased ${user}.`);
  });

export const userCommand = new Command("user")
  .description("export or erase one person's data")
  .addCommand(exportCommand)
  .addCommand(eraseCommand);

async function printLine(record: object): Promise<void> {
  const line = JSON.stringify(record, (_, value) => plainFormOf(value));
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
}

/** JSON would write a column as an object, and the map of context's columns as an empty one. */
function plainFormOf(value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}
