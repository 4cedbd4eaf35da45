import { useAction } from "@/api/hooks";
import {
  LockSessionDocument,
  MarkAsFraudDocument,
  MarkAsOwnerDocument,
  UnlockSessionDocument,
} from "@/api/operations";
import { confirm } from "@/ui/dialogs";
import { shortId } from "@/ui/values";

interface Subject {
  id: string;
  user: { id: string };
}

/** What an analyst can do to a session. Each asks first and names it, since the queue moves. */
export function useVerdicts() {
  const fraud = useAction(MarkAsFraudDocument, "Marked as fraud.");
  const owner = useAction(MarkAsOwnerDocument, "Marked as the owner's.");
  const lock = useAction(LockSessionDocument, "Locked.");
  const unlock = useAction(UnlockSessionDocument, "Unlocked.");
  const asking =
    (
      action: string,
      consequence: string,
      run: (input: { id: string }) => unknown,
      color?: string,
    ) =>
    ({ id, user }: Subject) =>
      confirm(
        action,
        `Session ${shortId(id)} of ${user.id}. ${consequence}`,
        () => run({ id }),
        color,
      );
  return {
    markAsFraud: asking(
      "Mark as fraud",
      "This locks the user on each of their devices, and takes the session's samples out of every model for good.",
      fraud.run,
    ),
    markAsOwner: asking(
      "Mark as the owner's",
      "Its doubt then counts as a false challenge. A lock stays until you unlock it.",
      owner.run,
      "indigo",
    ),
    lock: asking(
      "Lock session",
      "The device stays locked for them until you unlock it, or they pass a trusted challenge.",
      lock.run,
    ),
    unlock: asking(
      "Unlock session",
      "This clears the doubt on the device. Whoever holds it must earn trust again.",
      unlock.run,
      "indigo",
    ),
  };
}
