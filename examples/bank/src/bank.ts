import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { type Api, endsSession, expressGuard, Stillme, StillmeError } from "@stillme/sdk/node";
import cookieSession from "cookie-session";
import express, { type ErrorRequestHandler, type Express, type Request, Router } from "express";
import { type Account, Accounts } from "./accounts.js";

interface Visit {
  user: string;
  device: string;
  sessionId: string;
}

const PROGRESS = `query ($user: ID!, $device: ID!) {
  profile(user: $user, device: $device) { enrollment { progress { collected needed } } } }`;

const visitOf = (request: Request) => request.session?.visit as Visit;
const folder = (path: string) => express.static(fileURLToPath(new URL(path, import.meta.url)));

/** A small bank's backend. All that it does with Stillme is here, and needs only the scope SESSIONS. */
export function createBank(server: { url: string; secretKey: string }): Express {
  const stillme = new Stillme(server);
  const accounts = new Accounts();
  const app = express();
  app.use(folder("../public"), folder("public"), express.json());
  app.use(cookieSession({ secret: randomBytes(32).toString("hex"), sameSite: "strict" }));

  app.post("/api/login", async (request, response) => {
    const { user, password, device, consent } = request.body;
    if (!(await accounts.signIn(String(user), String(password)))) {
      return void response.status(403).json({ message: "The password is wrong." });
    }
    const { session } = await stillme.startSession({ user, device, consent, enroll: true });
    request.session = { visit: { user, device, sessionId: session.id } satisfies Visit };
    response.json({});
  });
  app.use("/api", signedInRoutes(stillme, accounts, server.url));

  app.use(((error, _request, response, next) => {
    if (!(error instanceof StillmeError)) return next(error);
    if (endsSession(error))
      response.status(401).set("www-authenticate", 'Bearer error="invalid_token"');
    else response.status(400);
    response.json({ message: error.message });
  }) satisfies ErrorRequestHandler);
  return app;
}

function signedInRoutes(stillme: Stillme, accounts: Accounts, url: string): Router {
  const accountOf = (request: Request) => accounts.get(visitOf(request).user) as Account;
  const guard = (action: string) =>
    expressGuard(stillme, { action, sessionId: (request: Request) => visitOf(request).sessionId });
  const routes = Router();
  routes.use((request, response, next) => {
    if (visitOf(request)) next();
    else response.status(403).json({ message: "Sign in first." });
  });

  routes.post("/token", async (request, response) => {
    const { token } = await stillme.renewSessionToken(visitOf(request).sessionId);
    response.json({ url, token });
  });

  routes.post("/balance", (request, response) => {
    response.json({ balance: accountOf(request).balance });
  });

  routes.post("/transfer", guard("transfer"), (request, response) => {
    const account = accountOf(request);
    const { amount } = request.body;
    if (!(Number.isInteger(amount) && amount > 0 && amount <= account.balance)) {
      return void response.status(400).json({ message: "That amount cannot be sent." });
    }
    account.balance -= amount;
    response.json({ balance: account.balance });
  });

  routes.post("/step-up", async (request, response) => {
    const { user, sessionId } = visitOf(request);
    const passed = (await accounts.signIn(user, String(request.body.password))) !== null;
    await stillme.reportChallenge({ sessionId, passed, method: "PASSWORD" });
    response.status(passed ? 200 : 403).json(passed ? {} : { message: "The password is wrong." });
  });

  // A real bank lets the enrollment end by itself, after 10 visits.
  routes.post("/finish-learning", guard("finish-learning"), async (request, response) => {
    const { user, device } = visitOf(request);
    const { profile } = await stillme.request<Api.Query>(PROGRESS, { user, device });
    // An enrollment that has ended takes no more samples, so it must have enough first.
    if (!profile?.enrollment?.progress.some(({ collected, needed }) => collected >= needed)) {
      return void response.json({ message: "That was too little. Use the app for longer." });
    }
    await stillme.endEnrollment({ user, device });
    response.json({ message: "Stillme now knows you." });
  });

  routes.post("/weights", async (request, response) => {
    response.json(await stillme.featureWeights(visitOf(request).user));
  });

  // With the password, or whoever holds the phone could choose the PIN and then weaken the model.
  routes.post("/pin", async (request, response) => {
    const { user } = visitOf(request);
    if (!(await accounts.signIn(user, String(request.body.password)))) {
      return void response.status(403).json({ message: "The password is wrong." });
    }
    response.json(await stillme.setWeightsPin({ user, pin: String(request.body.pin) }));
  });

  routes.post("/ranking", guard("ranking"), async (request, response) => {
    const { user } = visitOf(request);
    const pin = String(request.body.pin);
    const { revision } = await stillme.rankFeatures({ user, ranking: request.body.ranking });
    response.json(await stillme.agreeToWeights({ user, revision, pin }));
  });

  routes.post("/logout", async (request, response) => {
    await stillme.endSession(visitOf(request).sessionId).catch((error: StillmeError) => {
      // Its user may have been erased, and the page answers a 401 by logging out.
      if (!endsSession(error)) throw error;
    });
    request.session = null;
    response.json({});
  });
  return routes;
}
