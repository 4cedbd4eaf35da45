/**
 * A subscription's source. A generator that is waiting cannot be returned from, so an unsubscribe
 * reaches it as an abort.
 */
export function abortable<Value>(
  generate: (signal: AbortSignal) => AsyncGenerator<Value>,
): AsyncIterableIterator<Value> {
  const stop = new AbortController();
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
