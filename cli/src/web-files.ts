import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

/** What a server hands to browsers: the capture script and the console. */
export async function readWebFiles(): Promise<{ browserScript: string; consoleFolder: string }> {
  return {
    browserScript: await readFile(new URL(import.meta.resolve("@stillme/sdk/stillme.js")), "utf8"),
    consoleFolder: fileURLToPath(new URL(".", import.meta.resolve("@stillme/console/index.html"))),
  };
}
