import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const STILLME = new URL("../../../cli/bin/stillme.js", import.meta.url);
const MS_PER_TICK = 10;

export interface Server {
  pid: number;
  /** Empty for a worker. */
  url: string;
  /** The first that it printed. */
  greeting: string;
  stop(): Promise<unknown>;
}

/** Runs a script, and waits for its first words. */
export async function startServer(script: URL, args: string[], env: object): Promise<Server> {
  const child = spawn(process.execPath, [fileURLToPath(script), ...args], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [greeting] = await Promise.race([once(child.stdout, "data"), exited]);
  if (!child.pid || child.exitCode !== null) throw new Error(`${script} did not start.`);
  return {
    pid: child.pid,
    url: /http:\/\/[\d.:]+/.exec(String(greeting))?.[0] ?? "",
    greeting: String(greeting),
    stop() {
      child.kill();
      return exited;
    },
  };
}

export function startStillme(args: string[], env: object): Promise<Server> {
  return startServer(STILLME, args, env);
}

// These read Linux's /proc, and give NaN elsewhere.

/** The processor time of a process and its children, living or not. */
export function cpuMs(pid: number): number {
  if (process.platform !== "linux") return Number.NaN;
  let ticks = 0;
  for (const other of readdirSync("/proc").filter(Number)) {
    const [, parent, ...stat] = readProc(`${other}/stat`)?.split(") ").at(-1)?.split(" ") ?? [];
    if (![other, parent].includes(String(pid))) continue;
    for (const part of stat.slice(9, 13)) ticks += Number(part);
  }
  return MS_PER_TICK * ticks;
}

export function peakMemoryMb(pid: number): number {
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(readProc(`${pid}/status`) ?? "")?.[1]) / 1024);
}

function readProc(path: string): string | null {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return null;
  }
}
