import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chown, mkdtemp, readdir, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
/** PostgreSQL refuses to run as root. */
const NOBODY = 65_534;
const RETRY_MS = 50;

/** A throwaway PostgreSQL server with its default settings, so every commit waits for the disk. */
export class Postgres {
  #server?: ChildProcess;
  #exited?: Promise<unknown>;

  private constructor(
    private readonly programs: string,
    private readonly options: { cwd: string; uid?: number; gid?: number },
    private readonly port: number,
  ) {}

  static async create(): Promise<Postgres> {
    const programs = await findPrograms();
    const cwd = await mkdtemp(join(tmpdir(), "stillme-postgres-"));
    const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : null;
    if (owner) await chown(cwd, owner.uid, owner.gid);
    const options = { cwd, ...owner };
    const settings = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"];
    await promisify(execFile)(join(programs, "initdb"), settings, options);
    const postgres = new Postgres(programs, options, await freePort());
    await postgres.start();
    await postgres.query("CREATE ROLE stillme LOGIN");
    return postgres;
  }

  get pid(): number {
    return this.#server?.pid ?? 0;
  }

  async start(): Promise<void> {
    const settings = ["-D", "data", "-p", String(this.port), "-k", "", "-h", "127.0.0.1"];
    const server = spawn(join(this.programs, "postgres"), settings, {
      ...this.options,
      stdio: "ignore",
    });
    this.#server = server;
    this.#exited = once(server, "exit");
    while (!(await this.query("SELECT").catch(() => null))) {
      if (server.exitCode !== null) throw new Error("PostgreSQL did not start.");
      await sleep(RETRY_MS);
    }
  }

  /** With no checkpoint, as in a crash: the next start recovers from the write-ahead log. */
  async stop(): Promise<void> {
    this.#server?.kill("SIGQUIT");
    await this.#exited;
  }

  async remove(): Promise<void> {
    await this.stop();
    await rm(this.options.cwd, { recursive: true, force: true });
  }

  /** Gives its URL for a plain login, as in production. */
  async createDatabase(name: string): Promise<string> {
    await this.query(`CREATE DATABASE ${name} OWNER stillme`);
    return `postgres://stillme@127.0.0.1:${this.port}/${name}`;
  }

  /** As the superuser, who sees every tenant's rows. */
  async connect(database = "postgres"): Promise<pg.Client> {
    const client = new pg.Client(`postgres://postgres@127.0.0.1:${this.port}/${database}`);
    await client.connect();
    return client;
  }

  async query<Row>(sql: string, database?: string): Promise<Row[]> {
    const client = await this.connect(database);
    return (await client.query(sql).finally(() => client.end())).rows;
  }
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function findPrograms(): Promise<string> {
  const versions = await readdir(DEBIAN_VERSIONS).catch(() => []);
  const folder = [
    ...versions.sort((a, b) => +b - +a).map((version) => join(DEBIAN_VERSIONS, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ].find((each) => existsSync(join(each, "initdb")));
  if (!folder) throw new Error("Install PostgreSQL's server, and put its initdb on the PATH.");
  return folder;
}
