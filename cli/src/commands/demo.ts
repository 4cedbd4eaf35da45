import { setMaxListeners } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { untilSignal } from "../until-signal.js";
import { readWebFiles } from "../web-files.js";
import { hostOption, lanOption, mainPortOption } from "./listener-options.js";

export const demoCommand = new Command("demo")
  .description("show the console on a throwaway tenant of simulated people")
  .addOption(mainPortOption())
  .addOption(hostOption())
  .addOption(lanOption())
  .action(async ({ port, host, lan }: { port: number; host: string; lan?: number }) => {
    const { runDemo } = await import("../demo/run-demo.js");
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    void untilSignal().then(() => stop.abort());
    const folder = await mkdtemp(join(tmpdir(), "stillme-demo-"));
    try {
      await runDemo(folder, { port, host, lanPort: lan, ...(await readWebFiles()) }, stop.signal);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
