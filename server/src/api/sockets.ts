import type { IncomingHttpHeaders, IncomingMessage, Server } from "node:http";
import {
  type ExecutionArgs,
  execute,
  type GraphQLSchema,
  getOperationAST,
  locatedError,
  parse,
  validate,
} from "graphql";
import { CloseCode, type SubscribePayload } from "graphql-ws";
import { useServer } from "graphql-ws/use/ws";
import { WebSocketServer } from "ws";
import { CONSOLE_HEADER, TENANT_HEADER } from "../accounts/console-caller.js";
import { ApiError } from "../errors.js";
import {
  MAX_REQUEST_BYTES,
  MAX_SUBSCRIPTION_LENGTH,
  MAX_SUBSCRIPTIONS_PER_SOCKET,
} from "../limits.js";
import { requestIdOf } from "../operations/observe.js";
import { authenticate } from "./authenticate.js";
import { type Api, RequestContext } from "./context.js";
import { formatError } from "./format-error.js";
import { requireModestOperation, requireModestText } from "./query-limits.js";

const TRY_AGAIN_LATER = 1013;

/** Serves graphql-ws beside HTTP, until the result is called. */
export function serveSockets(api: Api, schema: GraphQLSchema, server: Server): () => Promise<void> {
  const sockets = new WebSocketServer({
    noServer: true,
    path: "/graphql",
    maxPayload: MAX_REQUEST_BYTES,
  });
  server.on("upgrade", (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (ws) => sockets.emit("connection", ws, request)),
  );
  const format = (errors: readonly unknown[], { headers }: IncomingMessage) => {
    const logger = api.logger.child({ requestId: requestIdOf(headers) });
    return errors.map((error) => formatError(error, logger));
  };

  const served = useServer<Record<string, unknown>, { headers: IncomingHttpHeaders }>(
    {
      isProd: true,
      async onConnect({ connectionParams: given, extra }) {
        extra.headers = { ...extra.request.headers, ...headersAmong(given) };
        const caller = await authenticate(api, extra.headers).catch((error) => {
          if (!(error instanceof ApiError) || error.code === "OVERLOADED") {
            // Nothing is wrong with the credential, and any other code would make clients give up.
            extra.socket.close(TRY_AGAIN_LATER, formatError(error, api.logger).message);
          }
          return null;
        });
        if (caller?.kind === "phone") {
          // Clients reconnect on this code, with a fresh token.
          const expire = () => extra.socket.close(CloseCode.Forbidden, "The token has expired.");
          const timer = setTimeout(expire, caller.expiresAt - api.clock()).unref();
          extra.socket.once("close", () => clearTimeout(timer));
        }
        return caller !== null && caller.kind !== "visitor";
      },
      async onSubscribe({ extra, subscriptions }, _id, payload) {
        try {
          if (Object.keys(subscriptions).length > MAX_SUBSCRIPTIONS_PER_SOCKET) throw tooMany();
          // Again for each operation, since a key may be revoked while its socket is open.
          const context = new RequestContext(api, await authenticate(api, extra.headers ?? {}));
          await api.origins.require(context.caller, extra.request.headers);
          return prepare(schema, payload, context);
        } catch (error) {
          return [locatedError(error, undefined, [])];
        }
      },
      execute: executeIfRoom,
      onError: ({ extra }, _id, _payload, errors) => format(errors, extra.request),
      onNext: ({ extra }, _id, _payload, _args, { data, errors }) =>
        errors ? { data, errors: format(errors, extra.request) } : undefined,
    },
    sockets,
  );
  return async () => served.dispose();
}

/** Browsers cannot set a header on a socket, so these may come as its parameters. */
function headersAmong(parameters: Record<string, unknown> = {}): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(parameters)
      .map(([name, value]) => [name.toLowerCase(), String(value)] as const)
      .filter(([name]) => ["authorization", CONSOLE_HEADER, TENANT_HEADER].includes(name)),
  );
}

async function executeIfRoom(args: ExecutionArgs) {
  const { api, caller } = args.contextValue as RequestContext;
  const bytes = (args.document.loc?.end ?? 0) + JSON.stringify(args.variableValues ?? {}).length;
  try {
    return await api.capacity.serve(caller, bytes, () => execute(args));
  } catch (error) {
    return { errors: [locatedError(error, undefined, [])] };
  }
}

function prepare(
  schema: GraphQLSchema,
  payload: SubscribePayload,
  contextValue: RequestContext,
): ExecutionArgs {
  const { query, operationName, variables } = payload;
  requireModestText(query);
  const document = parseOrRefuse(query);
  const [invalid] = validate(schema, document);
  if (invalid) throw new ApiError("GRAPHQL_VALIDATION_FAILED", invalid.message);
  const operation = getOperationAST(document, operationName);
  if (!operation)
    throw new ApiError("OPERATION_RESOLUTION_FAILURE", "Name one of the document's operations.");
  requireModestOperation(schema, document, operation, variables ?? {});
  // It is kept for as long as it runs.
  const limit = MAX_SUBSCRIPTION_LENGTH;
  if (operation.operation === "subscription" && JSON.stringify(payload).length > limit) {
    const message = `A subscription may have ${limit} characters, with its variables.`;
    throw new ApiError("REQUEST_TOO_LARGE", message, { limit });
  }
  return { schema, document, operationName, variableValues: variables, contextValue };
}

function parseOrRefuse(query: string) {
  try {
    return parse(query);
  } catch (error) {
    throw new ApiError("GRAPHQL_PARSE_FAILED", (error as Error).message);
  }
}

function tooMany(): ApiError {
  const limit = MAX_SUBSCRIPTIONS_PER_SOCKET;
  return new ApiError("RATE_LIMITED", `A socket may have ${limit} open operations.`, { limit });
}
