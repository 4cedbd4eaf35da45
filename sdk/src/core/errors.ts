/** A failed call. Switch on `code`: the API's own, or `UNREACHABLE` when it gave no answer. */
export class StillmeError extends Error {
  override name = "StillmeError";
  /** When it makes sense to try again. */
  readonly retryAfterMs?: number;
  /** The input field at fault. */
  readonly field?: string;

  constructor(
    readonly code: string,
    message: string,
    details: { retryAfterMs?: number; field?: string; cause?: unknown } = {},
  ) {
    super(message, { cause: details.cause });
    this.retryAfterMs = details.retryAfterMs;
    this.field = details.field;
  }
}

export interface ApiErrorBody {
  message: string;
  extensions?: { code?: string; retryAfterMs?: number; field?: string };
}

export function fromApiError({ message, extensions = {} }: ApiErrorBody): StillmeError {
  return new StillmeError(extensions.code ?? "INTERNAL_SERVER_ERROR", message, extensions);
}

/** Whether the same call may work later. */
export function mayPass({ code }: StillmeError): boolean {
  return ["UNREACHABLE", "RATE_LIMITED", "OVERLOADED", "INTERNAL_SERVER_ERROR"].includes(code);
}

/** Whether only a new login can help. */
export function endsSession({ code }: StillmeError): boolean {
  return ["SESSION_ENDED", "SESSION_NOT_FOUND", "DEVICE_REVOKED", "CONSENT_REQUIRED"].includes(
    code,
  );
}
