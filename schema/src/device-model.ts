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
  /** In base64url: the solo models by their slot, and any networks by `family/slot`. */
  models: Record<string, string>;
}
