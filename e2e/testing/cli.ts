import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const BIN = fileURLToPath(new URL("../../cli/bin/stillme.js", import.meta.url));

/** The real command, run in a folder with only the given settings of Stillme's. */
export function commandLine(cwd, environment = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(STILLME_|DATABASE_URL$|PORT$)/.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(inherited), ...environment } };

  const stillme = (...args) =>
    new Promise((resolve) => {
      execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
        resolve({ failed: error !== null, stdout, stderr }),
      );
    });

  async function json(...args) {
    const result = await stillme(...args, "--json");
    if (result.failed) throw new Error(result.stderr);
    return JSON.parse(result.stdout);
  }

  /** Starts a command that keeps running, and waits for its first words. It ends with the test. */
  async function start(...args) {
    const child = spawn(process.execPath, [BIN, ...args], {
      ...options,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    const stop = async (signal) => {
      child.kill(signal);
      return (await exited)[0];
    };
    onTestFinished(() => stop("SIGKILL"));
    const failed = exited.then(([code]) => [`exited with ${code}`]);
    const greeting = String((await Promise.race([once(child.stdout, "data"), failed]))[0]);
    if (child.exitCode !== null) throw new Error(`stillme ${args[0]} ${greeting}`);
    return { greeting, url: /http:\/\/[\d.:]+/.exec(greeting)?.[0], stop };
  }

  return { stillme, json, start };
}
