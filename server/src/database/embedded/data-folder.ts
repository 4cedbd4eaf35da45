import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";

export class DataFolderInUseError extends Error {
  constructor(
    path: string,
    /** Where the server that holds the folder listens, once it does. */
    readonly serverUrl: string | null,
  ) {
    const holder = serverUrl ? `the server at ${serverUrl}` : "another Stillme process";
    super(`The data folder ${path} is in use by ${holder}. Stop it, or pass another --data.`);
  }
}

/** The folder that holds the embedded database and its master key. */
export class DataFolder {
  readonly database: string;
  readonly masterKey: string;
  readonly #serverUrl: string;

  constructor(readonly path: string) {
    this.database = join(path, "database");
    this.masterKey = join(path, "master.key");
    this.#serverUrl = join(path, "server.url");
  }

  /** Two processes would corrupt PGlite's files. The system drops this lock when one crashes. */
  async lock(): Promise<() => Promise<void>> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    const file = await open(join(this.path, "lock"), "a", 0o600);
    if (!tryLock(file.fd)) {
      await file.close();
      const serverUrl = await readFile(this.#serverUrl, "utf8").catch(() => null);
      throw new DataFolderInUseError(this.path, serverUrl);
    }
    await rm(this.#serverUrl, { force: true });
    return async () => {
      await rm(this.#serverUrl, { force: true });
      await file.close();
    };
  }

  /** Lets commands that find the folder locked go through the server instead. */
  async announceServer(url: string): Promise<void> {
    await writeFile(this.#serverUrl, url, { mode: 0o600 });
  }

  async writeDurably(path: string, text: string): Promise<void> {
    await writeFile(`${path}.new`, text, { mode: 0o600, flush: true });
    await rename(`${path}.new`, path);
    await flushPath(this.path);
  }
}

export async function flushPath(path: string): Promise<void> {
  const file = await open(path, "r");
  await file.sync().finally(() => file.close());
}
