import type { Signal } from "./samples.js";

/** What the JWT of `deviceModel` holds. */
export interface DeviceModelClaims {
  version: 1;
  /** In seconds since 1970. */
  exp: number;
  challengeRate: number;
  monitor: boolean;
  /** What each signal's evidence is multiplied by. */
  weights: Record<Signal, number>;
  /** The profile's solo models in base64url, by signal and context. */
  models: Record<string, string>;
}
