import { createClient } from "graphql-ws";
import { onTestFinished } from "vitest";
import WebSocket from "ws";

/** Calls the API with one credential, over HTTP and over a socket. */
export class TestClient {
  constructor(url, credential) {
    this.url = url;
    this.credential = credential;
  }

  /** What a socket sends as its parameters, and a request as headers. */
  get #parameters() {
    return {
      ...(this.credential && { authorization: `Bearer ${this.credential}` }),
      ...this.parameters,
    };
  }

  async post(query, variables) {
    const response = await fetch(`${this.url}/graphql`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...this.#parameters,
        ...this.headers,
      },
      body: JSON.stringify({ query, variables }),
    });
    this.setCookie = response.headers.get("set-cookie") ?? this.setCookie;
    if (response.headers.has("set-cookie")) this.headers.cookie = this.setCookie.split(";")[0];
    return { status: response.status, ...(await response.json()) };
  }

  /** The value of the operation's one field. An error is thrown with its extensions. */
  async run(query, variables) {
    const { data, errors } = await this.post(query, variables);
    if (errors) throw asError(errors[0]);
    return Object.values(data)[0];
  }

  /** `next()` gives the next value, or undefined at the end. The socket closes with the test. */
  subscribe(query, variables) {
    const { headers } = this;
    const client = createClient({
      url: `${this.url.replace("http", "ws")}/graphql`,
      webSocketImpl: class extends WebSocket {
        constructor(url, protocol) {
          super(url, protocol, { headers });
        }
      },
      connectionParams: this.#parameters,
      retryAttempts: 0,
    });
    const close = () => Promise.allSettled([client.dispose()]);
    onTestFinished(close);
    const results = client.iterate({ query, variables });
    const next = async () => {
      const { value, done } = await results.next().catch((failure) => {
        throw Array.isArray(failure)
          ? asError(failure[0])
          : Object.assign(new Error("closed"), { code: failure.code });
      });
      if (value?.errors) throw asError(value.errors[0]);
      return done ? undefined : Object.values(value.data)[0];
    };
    return { next, close };
  }
}

function asError({ message, extensions }) {
  return Object.assign(new Error(message), extensions);
}
