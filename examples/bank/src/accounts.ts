import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";

export interface Account {
  name: string;
  balance: number;
  salt: Buffer;
  hash: Buffer;
}

const OPENING_BALANCE = 1_000;

/** A stand-in for the bank's own login. It is kept in memory, and a new name opens an account. */
export class Accounts {
  readonly #byName = new Map<string, Account>();

  get(name: string): Account | undefined {
    return this.#byName.get(name);
  }

  async signIn(name: string, password: string): Promise<Account | null> {
    const salt = this.#byName.get(name)?.salt ?? randomBytes(16);
    const hash = (await promisify(scrypt)(password, salt, 32)) as Buffer;
    const account = this.#byName.get(name) ?? { name, balance: OPENING_BALANCE, salt, hash };
    this.#byName.set(name, account);
    return timingSafeEqual(hash, account.hash) ? account : null;
  }
}
