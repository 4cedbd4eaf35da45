import type { Api } from "@stillme/schema";
import { type Endpoint, request } from "../core/request.js";
import { type StillmeEvent, streamEvents } from "./event-stream.js";

export type Session = Pick<
  Api.Session,
  "id" | "state" | "risk" | "reasons" | "causes" | "verifiedUntil" | "enrolling" | "endedAt"
>;
export type SessionGrant = Omit<Api.SessionGrant, "session"> & { session: Session };

const SESSION = "id state risk reasons causes verifiedUntil enrolling endedAt";
const WEIGHTS = `changeHeld revision hasPin
  features { feature weight proposedWeight measured inUse reserved }`;
const GRANT = `token tokenExpiresAt session { ${SESSION} }`;

/**
 * A backend's client. Its key needs the scope SESSIONS, except where a method names another.
 *
 * ```ts
 * const stillme = new Stillme({ url: "http://localhost:4000", secretKey });
 * const { token } = await stillme.startSession({ user: "ada", device, consent: true, enroll: true });
 * ```
 */
export class Stillme {
  readonly #endpoint: Endpoint;

  constructor({
    url,
    secretKey,
    timeoutMs,
  }: { url: string; secretKey: string; timeoutMs?: number }) {
    this.#endpoint = { url, credential: secretKey, timeoutMs };
  }

  /** Runs any operation of the API. */
  request<Data>(query: string, variables?: object): Promise<Data> {
    return request(this.#endpoint, query, variables);
  }

  startSession(input: Api.StartSessionInput): Promise<SessionGrant> {
    return this.#withInput("startSession", "StartSessionInput", input, GRANT);
  }

  renewSessionToken(id: string): Promise<SessionGrant> {
    return this.#withId("mutation", "renewSessionToken", id, GRANT);
  }

  session(id: string): Promise<Session | null> {
    return this.#withId("query", "session", id, SESSION);
  }

  endSession(id: string): Promise<Session> {
    return this.#withId("mutation", "endSession", id, SESSION);
  }

  reportChallenge(input: Api.ReportChallengeInput): Promise<Session> {
    return this.#withInput("reportChallenge", "ReportChallengeInput", input, SESSION);
  }

  /** Asks whether an action may go ahead, and keeps the answer on the session's timeline. */
  assess(input: Api.AssessInput): Promise<Api.Assessment> {
    const fields =
      "id sessionId action reference decision recordedDecision state verified risk reasons assessedAt";
    return this.#withInput("assess", "AssessInput", input, fields);
  }

  endEnrollment(input: Api.ProfileInput): Promise<Api.EnrollmentSession> {
    const fields =
      "id visits openedAt endedAt endReason resetAt progress { signal context collected needed }";
    return this.#withInput("endEnrollment", "ProfileInput", input, fields);
  }

  /** Deletes a profile's samples and models, so that the next strong login enrolls again. Needs ADMIN. */
  async resetProfile(input: Api.ProfileInput): Promise<void> {
    await this.#withInput("resetProfile", "ProfileInput", input, "training");
  }

  async featureWeights(user: string): Promise<Api.FeatureWeights | null> {
    const found = await this.#withId<Api.User | null>(
      "query",
      "user",
      user,
      `featureWeights { ${WEIGHTS} }`,
    );
    return found?.featureWeights ?? null;
  }

  /** The ranking is held until `agreeToWeights`. */
  rankFeatures(input: Api.RankFeaturesInput): Promise<Api.FeatureWeights> {
    return this.#withInput("rankFeatures", "RankFeaturesInput", input, WEIGHTS);
  }

  agreeToWeights(input: Api.AgreeToWeightsInput): Promise<Api.FeatureWeights> {
    return this.#withInput("agreeToWeights", "AgreeToWeightsInput", input, WEIGHTS);
  }

  setWeightsPin(input: Api.SetWeightsPinInput): Promise<Api.FeatureWeights> {
    return this.#withInput("setWeightsPin", "SetWeightsPinInput", input, WEIGHTS);
  }

  /** The cursor of the newest event. Take it before whatever you want to hear the outcome of. */
  async eventCursor(): Promise<string> {
    return (await this.request<Api.Query>("{ tenant { eventCursor } }")).tenant.eventCursor;
  }

  /**
   * Each change into or out of CHALLENGE and LOCK after a cursor, once and in order. It reconnects
   * by itself. Store each event's cursor to resume after a restart.
   */
  lockEvents(options: { after: string; signal?: AbortSignal }): AsyncGenerator<StillmeEvent> {
    return streamEvents(this.#endpoint, "lockEvents", options);
  }

  /** Every event, in the same way. Needs READ. */
  allEvents(options: { after: string; signal?: AbortSignal }): AsyncGenerator<StillmeEvent> {
    return streamEvents(this.#endpoint, "allEvents", options);
  }

  async #withInput<Result>(field: string, type: string, input: object, fields: string) {
    const query = `mutation ($input: ${type}!) { result: ${field}(input: $input) { ${fields} } }`;
    return (await this.request<{ result: Result }>(query, { input })).result;
  }

  async #withId<Result>(operation: string, field: string, id: string, fields: string) {
    const query = `${operation} ($id: ID!) { result: ${field}(id: $id) { ${fields} } }`;
    return (await this.request<{ result: Result }>(query, { id })).result;
  }
}
