import { type ApiErrorBody, fromApiError, StillmeError } from "./errors.js";

export interface Endpoint {
  /** The server's address, with or without `/graphql`. */
  url: string;
  /** A secret key or a session token. */
  credential: string;
  timeoutMs?: number;
  /** Lets the request outlive a page that is closing. */
  keepalive?: boolean;
}

const DEFAULT_TIMEOUT_MS = 30_000;

export function graphqlUrl(url: string): string {
  return `${url.replace(/(\/graphql)?\/*$/, "")}/graphql`;
}

/** Runs one GraphQL operation, and throws a {@link StillmeError} for its first error. */
export async function request<Data>(
  { url, credential, timeoutMs = DEFAULT_TIMEOUT_MS, keepalive }: Endpoint,
  query: string,
  variables: object = {},
): Promise<Data> {
  if (!/^https?:\/\//.test(url))
    throw new StillmeError("BAD_REQUEST", `The URL ${url} must start with http:// or https://.`);
  if (!/^[!-~]+$/.test(credential))
    throw new StillmeError(
      "UNAUTHENTICATED",
      "The key or token is empty, or holds characters that none has.",
    );
  const unreachable = (cause: unknown) =>
    new StillmeError("UNREACHABLE", `No Stillme server answers at ${url}.`, { cause });
  let body: { data?: Data; errors?: ApiErrorBody[] };
  // React Native has no AbortSignal.timeout.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const response = await fetch(graphqlUrl(url), {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${credential}` },
      body: JSON.stringify({ query, variables }),
      signal: timeout.signal,
      keepalive,
    });
    body = (await response.json()) as typeof body;
  } catch (cause) {
    throw unreachable(cause);
  } finally {
    clearTimeout(timer);
  }
  if (body?.errors?.[0]) throw fromApiError(body.errors[0]);
  if (!body?.data) throw unreachable(body);
  return body.data;
}
