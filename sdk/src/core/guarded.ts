import { StillmeError } from "./errors.js";

interface Reporter {
  onError?(error: StillmeError): void;
}

export function report(error: unknown, { onError }: Reporter): void {
  try {
    onError?.(
      error instanceof StillmeError
        ? error
        : new StillmeError("CLIENT_FAILED", String(error), { cause: error }),
    );
  } catch {
    // The app's own handler failed, and there is nobody else to tell.
  }
}

/** The same function, whose failures go to `onError` and never into the app. */
export function guarded<Args extends unknown[]>(
  run: (...args: Args) => void,
  reporter: Reporter,
): (...args: Args) => void {
  return (...args) => {
    try {
      run(...args);
    } catch (error) {
      report(error, reporter);
    }
  };
}
