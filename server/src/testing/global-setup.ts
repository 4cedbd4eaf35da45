import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openServices, readConfig } from "@stillme/server";

/** Creating an embedded database takes seconds, so the tests copy this one. */
export default async function setup({ provide }) {
  const folder = await mkdtemp(join(tmpdir(), "stillme-template-"));
  await (await openServices(readConfig(folder, {}))).close();
  provide("templateFolder", folder);
  return () => rm(folder, { recursive: true, force: true });
}
