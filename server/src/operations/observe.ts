import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { FastifyInstance } from "fastify";
import type { GraphQLField, GraphQLSchema } from "graphql";
import type { RequestContext } from "../api/context.js";
import { ApiError } from "../errors.js";
import { traceToRequest } from "../logger.js";
import type { Services } from "../services.js";

const REQUEST_ID = "x-request-id";
const PLAUSIBLE_ID = /^[\w.:=-]{1,128}$/;

export function requestIdOf(headers: IncomingHttpHeaders): string {
  const given = headers[REQUEST_ID];
  return typeof given === "string" && PLAUSIBLE_ID.test(given) ? given : randomUUID();
}

/** Gives each request an id, a line in the debug log and a place in the metrics. */
export function observeRequests(app: FastifyInstance, services: Services, listener: string): void {
  const { logger, metrics } = services;
  app.addHook("onRequest", (request, reply, done) => {
    request.id = requestIdOf(request.headers);
    reply.header(REQUEST_ID, request.id);
    done();
  });
  app.addHook("onError", (request, _, error, done) => {
    traceToRequest(error, request.id);
    done();
  });
  app.addHook("onResponse", (request, { statusCode: status, elapsedTime: ms }, done) => {
    // The route and not the URL, whose query may hold a user's id.
    const route = request.routeOptions.url ?? "none";
    metrics.requests.observe({ listener, route, status }, ms / 1000);
    logger.debug({ requestId: request.id, listener, route, status, ms }, "answered a request");
    done();
  });
  app.server.on("upgrade", (_, socket) => {
    metrics.sockets.inc({ listener });
    socket.once("close", () => metrics.sockets.dec({ listener }));
  });
}

/** Counts each operation by its outcome. */
export function observeOperations(schema: GraphQLSchema): void {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  for (const field of roots.flatMap((root) => Object.values(root?.getFields() ?? {}))) {
    observe(field);
  }
}

function observe(field: GraphQLField<unknown, RequestContext>): void {
  const entry = field.subscribe ? "subscribe" : "resolve";
  const run = field[entry];
  field[entry] = async (root, args, context, info) => {
    let code = "OK";
    try {
      return await run?.(root, args, context, info);
    } catch (error) {
      code = error instanceof ApiError ? error.code : "INTERNAL_SERVER_ERROR";
      return context.rethrow(error);
    } finally {
      context.api.metrics.operations.inc({ operation: field.name, code });
    }
  };
}
