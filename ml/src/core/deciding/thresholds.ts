export interface DecisionPolicy {
  /** The share of owners' sessions that may draw a challenge. */
  challengeRate: number;
}

export const DEFAULT_DECISION_POLICY: DecisionPolicy = { challengeRate: 0.05 };

/** Sums of log-likelihood ratios, in nats. */
export interface Thresholds {
  allow: number;
  challenge: number;
  lock: number;
}

/** In nats: what chance alone runs up in a session. */
const NOISE = 3.5;
/** In nats, times the policy's share. */
const OFF_DAYS = 0.125;

/**
 * If units erred independently, an owner's suspicion would reach h once in e^h chances. But a
 * sitting's units err together, so the share of sessions that reach h falls only as 1 / h.
 */
export function thresholdsFor({ challengeRate }: DecisionPolicy): Thresholds {
  const challenge = NOISE + OFF_DAYS / challengeRate;
  return { allow: Math.log(10), challenge, lock: 2 * challenge };
}
