import { useAction } from "@/api/hooks";
import {
  LockSessionDocument,
  MarkAsFraudDocument,
  MarkAsOwnerDocument,
  UnlockSessionDocument,
} from "@/api/operations";
import { confirm } from "@/ui/dialogs";

/** What an analyst can do to a session. All but the harmless one ask first. */
export function useVerdicts() {
  const fraud = useAction(
    MarkAsFraudDocument,
    "Marked as fraud. The user is locked on every device.",
  );
  const owner = useAction(
    MarkAsOwnerDocument,
    "Counted as a false challenge. A lock stays until you unlock it.",
  );
  const lock = useAction(LockSessionDocument, "Locked.");
  const unlock = useAction(UnlockSessionDocument, "Unlocked.");
  return {
    markAsOwner: (id: string) => owner.run({ id }),
    markAsFraud: (id: string) =>
      confirm(
        "Mark as fraud",
        "This locks the user on every device, and takes this session's samples out of every model for good.",
        () => fraud.run({ id }),
      ),
    lock: (id: string) =>
      confirm(
        "Lock session",
        "Every session of this user on this device stays locked until you unlock it, or they pass a trusted challenge.",
        () => lock.run({ id }),
      ),
    unlock: (id: string) =>
      confirm(
        "Unlock session",
        "This clears the doubt on this device. Whoever holds it must earn trust again.",
        () => unlock.run({ id }),
        "indigo",
      ),
  };
}
