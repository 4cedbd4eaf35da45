import { GraphQLError } from "graphql";

/** Every `extensions.code` that the API gives, with its HTTP status where that is not 200. */
export const ERROR_CATALOG = {
  BAD_REQUEST: 400,
  GRAPHQL_PARSE_FAILED: 400,
  GRAPHQL_VALIDATION_FAILED: 400,
  OPERATION_RESOLUTION_FAILURE: 400,
  BAD_USER_INPUT: null,
  REQUEST_TOO_LARGE: 413,
  QUERY_TOO_DEEP: 400,
  QUERY_TOO_COSTLY: 400,
  PAGE_TOO_LARGE: null,
  BAD_CURSOR: null,
  UNAUTHENTICATED: 401,
  TOKEN_EXPIRED: 401,
  FORBIDDEN: null,
  PASSWORD_WRONG: null,
  CODE_REQUIRED: null,
  CODE_WRONG: null,
  TOO_MANY_ATTEMPTS: 429,
  LINK_INVALID: null,
  MEMBER_EXISTS: null,
  MEMBER_NOT_FOUND: null,
  ORIGIN_NOT_ALLOWED: 403,
  ON_DEVICE_SCORING_OFF: null,
  OWNER_NOT_ESTABLISHED: null,
  RATE_LIMITED: 429,
  OVERLOADED: 503,
  TENANT_NOT_FOUND: null,
  SECRET_KEY_NOT_FOUND: null,
  LAST_SECRET_KEY: null,
  CONSENT_REQUIRED: null,
  DEVICE_NOT_FOUND: null,
  DEVICE_REVOKED: null,
  PROFILE_NOT_FOUND: null,
  ENROLLMENT_NOT_FOUND: null,
  SESSION_NOT_FOUND: null,
  SESSION_ENDED: null,
  REVIEW_NOT_FOUND: null,
  DEMO_NOT_FOUND: null,
  MODEL_VERSION_NOT_FOUND: null,
  MODEL_VERSION_UNUSABLE: null,
  TRAINING_JOB_NOT_FOUND: null,
  USER_NOT_FOUND: null,
  METHOD_NOT_TRUSTED: null,
  USER_IN_DOUBT: null,
  WEIGHTS_CHANGED: null,
  PIN_NOT_SET: null,
  PIN_WRONG: null,
  PIN_LOCKED: null,
  INVALID_SAMPLES: null,
  ACCELERATION_IN_G: null,
  ACCELERATION_LACKS_GRAVITY: null,
  BATCH_TOO_LARGE: null,
  BATCH_CONFLICT: null,
  SAMPLE_TIME_AHEAD: null,
  WEBHOOK_ENDPOINT_NOT_FOUND: null,
  WEBHOOK_DELIVERY_NOT_FOUND: null,
  WEBHOOK_ADDRESS_REFUSED: null,
  TOO_MANY_WEBHOOK_ENDPOINTS: null,
  INTERNAL_SERVER_ERROR: 500,
} as const;

export type ErrorCode = keyof typeof ERROR_CATALOG;

/** A failure that the caller may see. Any other error is logged and masked. */
export class ApiError extends GraphQLError {
  constructor(
    readonly code: ErrorCode,
    message: string,
    details: { field?: string; limit?: number; retryAfterMs?: number } = {},
  ) {
    const status = ERROR_CATALOG[code];
    super(message, { extensions: { code, ...details, ...(status && { http: { status } }) } });
  }
}
