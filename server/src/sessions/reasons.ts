import type { Cause, SessionState } from "@stillme/ml/core";
import type { SessionView } from "./session-view.js";

const CAUSES: Record<Cause, string> = {
  motion: "The phone moves unlike it does with its owner.",
  touch: "The touches are unlike the owner's.",
  keys: "The typing is unlike the owner's.",
  context: "The surroundings are unusual for the owner.",
  copied_samples: "The samples copy earlier ones from this device.",
  fraud: "A session of this user was marked as fraud.",
  review: "It was locked in a review.",
  failed_challenge: "A challenge was failed on this device.",
};

export function isDoubt(state: SessionState | null): boolean {
  return state === "CHALLENGE" || state === "LOCK";
}

/** The reasons that say what raised a doubt, without those that say what follows from it. */
export function causesAmong(reasons: string[]): string[] {
  return reasons.filter((reason) => Object.values(CAUSES).includes(reason));
}

/** Why a session is in its state, in words for an analyst. */
export function reasonsFor(state: SessionState, view: SessionView, enrolling: boolean): string[] {
  const reasons: string[] = [];
  if (isDoubt(state)) {
    reasons.push(...view.doubt.causes.map((cause) => CAUSES[cause]));
    reasons.push(
      view.policy.mode === "MONITOR"
        ? "The policy only monitors, so the app is not told."
        : "The doubt stays open on this device until a challenge is passed.",
    );
  } else {
    if (state === "ALLOW") reasons.push("The last minute's behavior matches the owner's.");
    else if (state === "UNKNOWN") reasons.push("There is too little fresh evidence for the owner.");
    else if (enrolling) reasons.push("This visit is enrolling.");
    else reasons.push("There is no model for this user on this device yet.");
    if (state === "LEARNING" && view.enrolled)
      reasons.push("Its enrollment has ended. If no model comes, resetProfile starts another.");
    if (view.userInDoubt) reasons.push("The user has open doubt on another device.");
  }
  if (view.isFurtherDevice && (view.models.length === 0 || enrolling)) {
    reasons.push("This is a new device for the user, and it inherits no trust.");
  }
  return reasons;
}
