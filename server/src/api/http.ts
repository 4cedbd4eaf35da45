import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { InMemoryLRUCache } from "@apollo/utils.keyvaluecache";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import cors from "@fastify/cors";
import Fastify, { type FastifyError, type FastifyInstance, type FastifyRequest } from "fastify";
import type { DocumentNode, GraphQLSchema } from "graphql";
import { ApiError, ERROR_CATALOG } from "../errors.js";
import { MAX_REQUEST_BYTES } from "../limits.js";
import { serveHealth } from "../operations/health.js";
import { authenticate } from "./authenticate.js";
import { bodyBytesOf } from "./capacity.js";
import { type Api, RequestContext } from "./context.js";
import { formatError } from "./format-error.js";
import { requireModestOperation, requireModestText } from "./query-limits.js";

const REQUEST_TIMEOUT_MS = 30_000;
const DOCUMENT_CACHE_BYTES = 32 * 1024 * 1024;
const BYTES_PER_PARSED_CHARACTER = 100;
const PREFLIGHT_SECONDS = 7_200;

const operationLimits: ApolloServerPlugin<RequestContext> = {
  requestDidStart: async () => ({
    async didResolveOperation({ schema, document, operation, request }) {
      if (operation?.operation === "subscription")
        throw new ApiError(
          "BAD_REQUEST",
          "A subscription needs a graphql-ws socket at this address.",
        );
      if (operation) requireModestOperation(schema, document, operation, request.variables ?? {});
    },
  }),
};

export async function createHttpServer(
  api: Api,
  schema: GraphQLSchema,
  tls?: { key: string; cert: string },
): Promise<FastifyInstance> {
  const apollo = new ApolloServer<RequestContext>({
    schema,
    logger: api.logger,
    introspection: true,
    persistedQueries: false,
    // Apollo's own measure leaves out the text and its tokens, which a parsed document keeps.
    documentStore: new InMemoryLRUCache<DocumentNode>({
      maxSize: DOCUMENT_CACHE_BYTES,
      sizeCalculation: ({ loc }) => BYTES_PER_PARSED_CHARACTER * (loc?.end ?? 1),
    }),
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError: (_, error) => formatError(error, api.logger),
    plugins: [
      operationLimits,
      ApolloServerPluginCacheControlDisabled(),
      // Each of these would talk to a third party.
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  const app = Fastify({
    https: tls ?? null,
    bodyLimit: MAX_REQUEST_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
  });
  await app.register(cors, {
    methods: ["GET", "POST"],
    allowedHeaders: ["authorization", "content-type"],
    maxAge: PREFLIGHT_SECONDS,
  });
  let closing = false;
  app.addHook("preClose", async () => {
    closing = true;
  });
  app.addHook("onClose", () => apollo.stop());
  app.addHook("onRequest", async (_, reply) => {
    reply.header("cache-control", "no-store");
  });
  // Closing waits for every connection, and one that was busy just then would idle on for a minute.
  app.addHook("onSend", (_request, reply, _payload, done) => {
    if (closing) reply.header("connection", "close");
    done();
  });
  app.setErrorHandler((thrown: FastifyError, _, reply) => {
    const error = asApiError(thrown);
    const status = error instanceof ApiError ? ERROR_CATALOG[error.code] : 500;
    const waitMs = error instanceof ApiError && error.extensions.retryAfterMs;
    if (waitMs) reply.header("retry-after", Math.ceil(Number(waitMs) / 1000));
    return reply.status(status ?? 400).send({ errors: [formatError(error, api.logger)] });
  });

  serveHealth(app, api);

  const contexts = new WeakMap<FastifyRequest, RequestContext>();
  const contextOf = (request: FastifyRequest) => contexts.get(request) as RequestContext;
  const runOperation = fastifyApolloHandler(apollo, {
    context: async (request) => contextOf(request),
  });
  app.route({
    url: "/graphql",
    method: ["GET", "POST"],
    // Before the body is read, so that a false credential costs little.
    async onRequest(request, reply) {
      const caller = await authenticate(api, request.headers);
      if (!caller || caller.kind === "visitor") await api.rateLimits.count(null);
      api.capacity.holdUpload(caller, reply.raw);
      await api.origins.require(caller, request.headers);
      contexts.set(request, new RequestContext(api, caller, reply));
    },
    async preHandler(request) {
      const { query } = ((request.method === "GET" ? request.query : request.body) ?? {}) as {
        query?: unknown;
      };
      if (typeof query === "string") requireModestText(query);
    },
    handler: (request, reply) =>
      api.capacity.serve(contextOf(request).caller, bodyBytesOf(request.raw), () =>
        runOperation.call(app, request, reply),
      ),
  });
  return app;
}

function asApiError(error: FastifyError): Error {
  if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    const message = "A request may have 1 MiB. Send smaller batches.";
    return new ApiError("REQUEST_TOO_LARGE", message, { limit: MAX_REQUEST_BYTES });
  }
  const isCallersFault = error.statusCode !== undefined && error.statusCode < 500;
  return isCallersFault ? new ApiError("BAD_REQUEST", error.message) : error;
}
