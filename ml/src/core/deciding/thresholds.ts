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

/** About how many independent chances an owner's session has to run up a false alarm. */
const CHANCES_PER_SESSION = 10;

/** With calibrated evidence, an owner's suspicion climbs to h at most once in e^h chances. */
export function thresholdsFor({ challengeRate }: DecisionPolicy): Thresholds {
  const challenge = Math.log(CHANCES_PER_SESSION / challengeRate);
  return { allow: Math.log(10), challenge, lock: 2 * challenge };
}
