import type { IncomingMessage, ServerResponse } from "node:http";
import { mayPass, StillmeError } from "../core/errors.js";
import type { Stillme } from "./stillme.js";

export interface GuardOptions<Request> {
  /** The Stillme session of the request's user, from the app's own session. */
  sessionId(request: Request): string | null | undefined | Promise<string | null | undefined>;
  /** The name under which the action is kept on the session's timeline. */
  action: string;
  reference?(request: Request): string | undefined;
  /** What passes on this route besides ALLOW and being verified. Open doubt never does. */
  alsoPass?: ("LEARNING" | "UNKNOWN" | "UNREACHABLE")[];
  /** RFC 9470's `acr_values`, to say which kinds of authentication will do. */
  acrValues?: string[];
  /** Hears why Stillme gave no decision. */
  onError?(error: StillmeError): void;
}

const ERROR = "insufficient_user_authentication";
const DESCRIPTION = "More recent authentication is required";
const BODY = { error: ERROR, error_description: DESCRIPTION };

/**
 * Express middleware that answers 401 with an RFC 9470 challenge unless the session may proceed.
 *
 * ```ts
 * app.post("/transfer", expressGuard(stillme, { action: "transfer", sessionId: (req) => req.session.stillme }), transfer);
 * ```
 */
export function expressGuard<Request extends IncomingMessage>(
  stillme: Stillme,
  options: GuardOptions<Request>,
) {
  const headers = { "www-authenticate": challengeOf(options), "content-type": "application/json" };
  return (request: Request, response: ServerResponse, next: (error?: unknown) => void): void => {
    mayProceed(stillme, options, request).then((proceeds) => {
      if (proceeds) next();
      else response.writeHead(401, headers).end(JSON.stringify(BODY));
    }, next);
  };
}

interface Reply {
  code(status: number): Reply;
  header(name: string, value: string): Reply;
  send(body: unknown): unknown;
}

/** The same, as a Fastify `preHandler`. */
export function fastifyGuard<Request>(stillme: Stillme, options: GuardOptions<Request>) {
  const challenge = challengeOf(options);
  return async (request: Request, reply: Reply): Promise<unknown> => {
    if (await mayProceed(stillme, options, request)) return undefined;
    return reply.code(401).header("www-authenticate", challenge).send(BODY);
  };
}

async function mayProceed<Request>(
  stillme: Stillme,
  options: GuardOptions<Request>,
  request: Request,
): Promise<boolean> {
  const { action, alsoPass = [] } = options;
  const sessionId = await options.sessionId(request);
  if (!sessionId) return false;
  try {
    const { decision, state } = await stillme.assess({
      sessionId,
      action,
      reference: options.reference?.(request),
    });
    return (
      decision === "PROCEED" ||
      ((state === "LEARNING" || state === "UNKNOWN") && alsoPass.includes(state))
    );
  } catch (error) {
    if (!(error instanceof StillmeError)) throw error;
    options.onError?.(error);
    // A caller could bring a rate limit about, so that is no outage.
    return mayPass(error) && error.code !== "RATE_LIMITED" && alsoPass.includes("UNREACHABLE");
  }
}

function challengeOf({ acrValues }: Pick<GuardOptions<unknown>, "acrValues">): string {
  if (acrValues?.some((value) => !/^[!#-[\]-~]+$/.test(value))) {
    throw new TypeError(
      "An acr value must be printable ASCII, without spaces, quotes or backslashes.",
    );
  }
  const acr = acrValues?.length ? `, acr_values="${acrValues.join(" ")}"` : "";
  return `Bearer error="${ERROR}", error_description="${DESCRIPTION}"${acr}, max_age="0"`;
}
