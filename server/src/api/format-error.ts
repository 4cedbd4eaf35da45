import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { ApiError, ERROR_CATALOG } from "../errors.js";
import type { Logger } from "../logger.js";

/** GraphQL quotes a bad value in full, which may be a whole batch. */
const MAX_MESSAGE_LENGTH = 1_000;

/** Gives every error a code from the catalog, and shows the caller nothing of an unexpected one. */
export function formatError(error: unknown, logger: Logger): GraphQLFormattedError {
  const cause = rootCause(error);
  const { locations, path } = error as Partial<GraphQLError>;
  const place = { locations, path: path?.length ? path : undefined };
  if (cause instanceof ApiError) {
    const { http: _, ...extensions } = cause.extensions;
    return { message: shorten(cause.message), ...place, extensions };
  }
  // With no path, GraphQL refused the request before any of our code ran.
  if (error instanceof GraphQLError && cause instanceof GraphQLError && !place.path) {
    const given = String(error.extensions.code);
    const code = Object.hasOwn(ERROR_CATALOG, given) ? given : "BAD_USER_INPUT";
    const field = / at "\w+\.([\w.]+)/.exec(error.message)?.[1];
    return { message: shorten(error.message), ...place, extensions: { code, field } };
  }
  logger.error({ err: cause, path }, "an operation failed");
  const extensions = { code: "INTERNAL_SERVER_ERROR" };
  return { message: "The server failed. The cause is in its log.", ...place, extensions };
}

function rootCause(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError
    ? rootCause(error.originalError)
    : error;
}

function shorten(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  return `${message.slice(0, MAX_MESSAGE_LENGTH / 2)}…${message.slice(-MAX_MESSAGE_LENGTH / 2)}`;
}
