import type { RequestContext } from "./context.js";

/**
 * A subscription's source. A generator that is waiting cannot be returned from, so an unsubscribe
 * reaches it as an abort.
 */
export function abortable<Value>(
  { api, caller }: RequestContext,
  generate: (signal: AbortSignal) => AsyncGenerator<Value>,
): AsyncIterableIterator<Value> {
  const stop = new AbortController();
  api.capacity.holdSubscription(caller, stop.signal);
  const values = (async function* () {
    try {
      yield* generate(stop.signal);
    } finally {
      stop.abort();
    }
  })();
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    next: () => values.next(),
    return() {
      stop.abort();
      return values.return(undefined);
    },
  };
}
