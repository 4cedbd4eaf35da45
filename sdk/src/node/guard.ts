import type { IncomingMessage, ServerResponse } from "node:http";
import { endsSession, mayPass, StillmeError } from "../core/errors.js";
import type { Stillme } from "./stillme.js";

export interface GuardOptions<Request> {
  /** The Stillme session of the request's user, from the app's own session. */
  sessionId(request: Request): string | null | undefined | Promise<string | null | undefined>;
  /** The name under which the action is kept on the session's timeline. */
  action: string;
  reference?(request: Request): string | undefined;
  /** What passes on this route besides ALLOW and being verified. In an outage, nobody can tell who is in doubt. */
  alsoPass?: ("LEARNING" | "UNKNOWN" | "UNREACHABLE")[];
  /** RFC 9470's `acr_values`, to say which kinds of authentication will do. */
  acrValues?: string[];
  /** Hears why Stillme gave no decision. */
  onError?(error: StillmeError): void;
}

interface Refusal {
  challenge: string;
  body: { error: string; error_description: string };
}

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
  const check = checker(stillme, options);
  return (request: Request, response: ServerResponse, next: (error?: unknown) => void): void => {
    check(request).then((refusal) => {
      if (!refusal) return next();
      response
        .writeHead(401, {
          "www-authenticate": refusal.challenge,
          "content-type": "application/json",
        })
        .end(JSON.stringify(refusal.body));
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
  const check = checker(stillme, options);
  return async (request: Request, reply: Reply): Promise<unknown> => {
    const refusal = await check(request);
    return refusal
      ? reply.code(401).header("www-authenticate", refusal.challenge).send(refusal.body)
      : undefined;
  };
}

function checker<Request>(stillme: Stillme, options: GuardOptions<Request>) {
  const { action, alsoPass = [], acrValues = [] } = options;
  if (acrValues.some((value) => !/^[!#-[\]-~]+$/.test(value))) {
    throw new TypeError(
      "An acr value must be printable ASCII, without spaces, quotes or backslashes.",
    );
  }
  const acr = acrValues.length > 0 ? `, acr_values="${acrValues.join(" ")}"` : "";
  const stepUp = refusalOf(
    "insufficient_user_authentication",
    "More recent authentication is required",
    `${acr}, max_age="0"`,
  );
  // No challenge can be passed in a session that is over, so a step-up would be asked for in a loop.
  const signInAgain = refusalOf("invalid_token", "The session has ended");

  return async (request: Request): Promise<Refusal | null> => {
    const sessionId = await options.sessionId(request);
    if (!sessionId) return signInAgain;
    try {
      const { decision, state } = await stillme.assess({
        sessionId,
        action,
        reference: options.reference?.(request),
      });
      return decision === "PROCEED" ||
        ((state === "LEARNING" || state === "UNKNOWN") && alsoPass.includes(state))
        ? null
        : stepUp;
    } catch (error) {
      if (!(error instanceof StillmeError)) throw error;
      options.onError?.(error);
      if (endsSession(error)) return signInAgain;
      // A caller could bring a rate limit about, so that is no outage.
      const isOutage = mayPass(error) && error.code !== "RATE_LIMITED";
      return isOutage && alsoPass.includes("UNREACHABLE") ? null : stepUp;
    }
  };
}

function refusalOf(error: string, description: string, parameters = ""): Refusal {
  const challenge = `Bearer error="${error}", error_description="${description}"${parameters}`;
  return { challenge, body: { error, error_description: description } };
}
