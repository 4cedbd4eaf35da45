import {
  type DecisionState,
  type Family,
  NO_DOUBT,
  NO_TRUST,
  stateAt,
  step,
  thresholdsFor,
} from "@stillme/ml/core";
import type { Api, DeviceModelClaims, Samples } from "@stillme/schema";
import { importSPKI, jwtVerify } from "jose";
import { StillmeError } from "../core/errors.js";
import { report } from "../core/guarded.js";
import type { OfflineScorer } from "../core/options.js";
import { type Endpoint, request } from "../core/request.js";
import { type DeviceModels, newStream, openModels, type Stream, weighSamples } from "./models.js";

const REFRESH_MS = 3_600_000;
const RETRY_MS = 60_000;
/** The server's ALLOW may rest on evidence that is already old, so it is taken over for less. */
const INHERITED_ALLOW_MS = 30_000;

export interface OnDeviceOptions {
  /** The tenant's `modelSigningKey`, built into the app. */
  publicKey: string;
  /** `NETWORKS` from `@stillme/sdk/on-device/networks`, to decide with the policy's family. */
  networks?: readonly Family[];
  onModel?(): void;
  onError?(error: StillmeError): void;
}

/**
 * Goes on deciding while the server is out of reach, with the profile's models and the server's
 * own code. The tenant's policy must have `onDeviceScoring`.
 *
 * ```ts
 * start({ url, token, offline: onDeviceScorer({ publicKey }) });
 * ```
 */
export function onDeviceScorer(options: OnDeviceOptions): OfflineScorer {
  const { networks = [] } = options;
  let download: { claims: DeviceModelClaims; models: DeviceModels } | undefined;
  let fetchAgainAt = -Infinity;
  let heard: { state: Api.SessionState; at: number } | undefined;
  let local: { state: DecisionState; stream: Stream } | undefined;

  async function fetchModels(endpoint: Endpoint, now: number): Promise<void> {
    fetchAgainAt = now + RETRY_MS;
    const { deviceModel } = await request<Api.Query>(
      endpoint,
      "query($families:[String!]){deviceModel(families:$families)}",
      { families: networks.map(({ name }) => name) },
    );
    const key = await importSPKI(options.publicKey, "ES256");
    const { payload: claims } = await jwtVerify<DeviceModelClaims>(deviceModel, key, {
      algorithms: ["ES256"],
    }).catch((cause) => {
      throw new StillmeError(
        "MODEL_NOT_TRUSTED",
        "The model is expired, or not signed by this tenant.",
        { cause },
      );
    });
    if (claims.version !== 1)
      throw new StillmeError("MODEL_NOT_TRUSTED", "The model is for a newer client.");
    download = { claims, models: openModels(claims, networks) };
    fetchAgainAt = now + REFRESH_MS;
    options.onModel?.();
  }

  return {
    serverSaid({ state, verifiedUntil }, endpoint, now) {
      // The server's word replaces whatever the device had decided.
      heard = { state, at: now };
      local = undefined;
      const isOwner = state === "ALLOW" || (state === "UNKNOWN" && verifiedUntil !== null);
      if (isOwner && now >= fetchAgainAt)
        fetchModels(endpoint, now).catch((error) => report(error, options));
    },

    async decide(samples: Samples, now: number) {
      if (
        !download ||
        !heard ||
        heard.state === "LEARNING" ||
        Date.now() > 1000 * download.claims.exp
      )
        return null;
      const { claims, models } = download;
      local ??= { state: takeOver(heard, claims), stream: newStream() };
      const current = local;
      const evidence = await weighSamples(models, samples, current.stream);
      current.state = step(
        current.state,
        { kind: "samples", evidence, weights: claims.weights, now },
        claims,
      ).state;
      const state = stateAt(current.state, now);
      return claims.monitor && current.state.doubt.open ? "UNKNOWN" : state;
    },
  };
}

function takeOver(
  { state, at }: { state: Api.SessionState; at: number },
  policy: DeviceModelClaims,
): DecisionState {
  const open = state === "CHALLENGE" || state === "LOCK" ? state : null;
  return {
    doubt: { ...NO_DOUBT, open, suspicion: open ? thresholdsFor(policy).challenge : 0 },
    trust: { ...NO_TRUST, allowUntil: state === "ALLOW" ? at + INHERITED_ALLOW_MS : null },
    learning: false,
  };
}
