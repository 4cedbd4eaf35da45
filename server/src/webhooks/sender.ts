import { promises as dns } from "node:dns";
import http from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { ADDRESS_RULE, isPlainlyRefused, mayReach } from "./addresses.js";

export const ATTEMPT_TIMEOUT_MS = 15_000;
/** Shorter than receivers keep an idle connection, so that none is closed under a request. */
const IDLE_MS = 4_000;

export interface Message {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** Posts to tenants' URLs. It connects only to addresses that it has checked, and follows no redirect. */
export class Sender {
  readonly #allowedNetworks: string[];
  readonly #http = new http.Agent({ keepAlive: true, timeout: IDLE_MS });
  readonly #https = new https.Agent({ keepAlive: true, timeout: IDLE_MS });

  constructor(allowedNetworks: string[]) {
    this.#allowedNetworks = allowedNetworks;
  }

  /** Gives the response's status. Its body is never kept, so a URL cannot be used to read a page. */
  post({ url, headers, body }: Message, stop: AbortSignal): Promise<number> {
    return new Promise((resolve, reject) => {
      const target = new URL(url);
      // Node looks up no address that the URL spells out.
      if (isPlainlyRefused(target, this.#allowedNetworks)) throw refusal();
      const request = http.request(target, {
        method: "POST",
        headers,
        agent: target.protocol === "https:" ? this.#https : this.#http,
        lookup: this.#lookupFor(target.protocol),
        signal: stop,
      });
      const giveUp = () => request.destroy(new Error(`No answer in ${ATTEMPT_TIMEOUT_MS} ms.`));
      const timer = setTimeout(giveUp, ATTEMPT_TIMEOUT_MS);
      let status: number | undefined;
      let failure = new Error("The connection closed without an answer.");
      request.on("response", (response) => {
        status = response.resume().statusCode;
      });
      request.on("error", (error) => {
        failure = error;
      });
      // Only now, so that a receiver whose answers never end cannot pile up connections.
      request.on("close", () => {
        clearTimeout(timer);
        if (status) resolve(status);
        else reject(failure);
      });
      request.end(body);
    });
  }

  close(): void {
    this.#http.destroy();
    this.#https.destroy();
  }

  /** The socket gets the very addresses that were checked, so a name cannot change in between. */
  #lookupFor(protocol: string): LookupFunction {
    return (hostname, options, answer) => {
      dns.lookup(hostname, { ...options, all: true }).then(
        (found) => {
          const usable = found.filter(({ address }) =>
            mayReach(address, protocol, this.#allowedNetworks),
          );
          const [first] = usable;
          if (!first) answer(refusal(), []);
          else answer(null, options.all ? usable : first.address, first.family);
        },
        (error) => answer(error, []),
      );
    };
  }
}

function refusal(): Error {
  return new Error(`The address was refused. ${ADDRESS_RULE}.`);
}
