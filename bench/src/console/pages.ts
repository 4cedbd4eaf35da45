import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { concatAST, parse, print, separateOperations } from "graphql";
import { SESSIONS_PER_USER, sessionId } from "./seed.js";

const SOURCE = new URL("../../../console/src/", import.meta.url);

/** A page's operations by name, with their variables. */
export type Page = Record<string, object>;

/** The console's own operations, so that what is timed is what a browser sends. */
export function readOperations(): Record<string, string> {
  const documents = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".graphql"))
    .map((path) => parse(readFileSync(new URL(path, SOURCE), "utf8")));
  const operations = Object.entries(separateOperations(concatAST(documents)));
  return Object.fromEntries(operations.map(([name, document]) => [name, print(document)]));
}

export function pagesOf(users: number): Record<string, Page> {
  const id = `customer-${createHash("md5").update("7").digest("hex")}`;
  const profile = { user: id, device: "d7" };
  const session = { id: sessionId(SESSIONS_PER_USER * users - 1) };
  const overview = (period: string) => ({ Overview: { period }, EerSpread: {}, SetupProgress: {} });
  const list = (order: string, more = {}) => ({ Users: { order, descending: true, ...more } });
  return {
    "Overview, a day": overview("DAY"),
    "Overview, a month": overview("MONTH"),
    Review: { Reviews: { status: "OPEN" } },
    "Review, none": { Reviews: { status: "OWNER" } },
    "Sessions, open": { Sessions: { open: true } },
    "Sessions, all": { Sessions: { open: false } },
    "Sessions, by reference": { Assessments: { reference: "tx-7" } },
    "A session": { Session: session, RiskScores: session, SessionGraphs: session },
    "Users, by last login": list("LAST_LOGIN"),
    "Users, by EER": list("EER"),
    "Users, by id": list("ID"),
    "Users, searched": list("EER", { search: "ABC" }),
    "A user: accuracy": { User: { id }, ActiveModels: profile, ProfileGraphs: profile },
    "A user: sessions": { User: { id }, ProfileSessions: profile },
    "A user: the other tabs": {
      ModelVersions: profile,
      Enrollments: profile,
      Weights: { id },
      AgeEvidence: { id },
    },
    Models: {
      Workers: {},
      MinorDetection: {},
      FamilyComparison: {},
      TrainingJobs: {},
      RecentVersions: {},
    },
    "Settings: policy, keys, members": { Policy: {}, SecretKeys: {}, Members: {} },
    "Settings: webhooks": { WebhookEndpoints: {}, WebhookDeliveries: { id: sessionId(0) } },
    "Settings: failed deliveries": { WebhookDeliveries: { id: sessionId(0), status: "FAILED" } },
    "Settings: audit log": { AuditLog: {} },
  };
}
