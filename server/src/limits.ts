export const MAX_REQUEST_BYTES = 1024 * 1024;
export const MAX_BATCH_MS = 60_000;
export const MAX_BATCH_SAMPLES = 12_000;
export const MAX_CLOCK_LEAD_MS = 60_000;
export const MAX_PAGE_SIZE = 200;
export const DEFAULT_PAGE_SIZE = 50;
export const MAX_QUERY_DEPTH = 10;
export const MAX_QUERY_COST = 25_000;
export const MAX_QUERY_NAMES = 1_000;
export const MAX_SUBSCRIPTION_LENGTH = 4_096;
export const MAX_SUBSCRIPTIONS_PER_SOCKET = 100;
/** What one process holds at once, for all tenants. One tenant may use half. */
export const PROCESS_CAPACITY = {
  requestBytes: 32 * MAX_REQUEST_BYTES,
  uploadBytes: 64 * MAX_REQUEST_BYTES,
  subscriptions: 30_000,
  transactions: 4_000,
};
export const REQUEST_STATEMENT_MS = 30_000;
export const JOB_STATEMENT_MS = 15 * 60_000;
export const MAX_NAME_LENGTH = 256;
export const SESSION_IDLE_MS = 30 * 60_000;
export const TOKEN_LIFETIME_MS = 15 * 60_000;
export const RATE_WINDOW_SECONDS = 10;
/** Per profile. Each of an app's fields is a slot, so their number must be bounded. */
export const MAX_SLOTS = 32;
/** For caches of opened secrets, so that an erased model or key also leaves every process. */
export const FORGET_IN_AN_HOUR = { ttl: 3_600_000, ttlAutopurge: true };
