import { destination, type Logger, pino, stdTimeFunctions } from "pino";

export type { Logger };

const requestIds = new WeakMap<object, string>();

export function createLogger(level: string): Logger {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (name) => ({ level: name }) },
      serializers: { err: describeError },
      mixin: ({ err }: { err?: object }) => ({ requestId: err && requestIds.get(err) }),
    },
    destination(2),
  );
}

/**
 * Makes the line that logs an error name its request. AsyncLocalStorage would do that too, but at
 * a cost to every promise of every batch.
 */
export function traceToRequest(error: unknown, requestId: string): void {
  if (error instanceof Error) requestIds.set(error, requestId);
}

/** Database errors carry their query's values in other properties, which logs must not hold. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  return { name, message, code, stack };
}
