import { chooseBackend } from "../backends/choose.js";
import { BACKEND_NAMES } from "../names.js";

/** wasm, so that tests run alike on every machine, unless STILLME_TEST_BACKEND names another. */
export async function chooseTestBackend(): Promise<void> {
  const wanted = process.env.STILLME_TEST_BACKEND ?? "wasm";
  const name = BACKEND_NAMES.find((known) => known === wanted);
  if (!name) throw new Error(`there is no backend ${wanted}`);
  await chooseBackend(name);
}
