import { Badge } from "@mantine/core";
import type { AssessedFragment } from "@/api/operations";

export function DecisionBadge({ decision, recordedDecision }: AssessedFragment) {
  if (recordedDecision === "PROCEED") return <Badge color="green">Proceed</Badge>;
  return <Badge color="yellow">{decision === "STEP_UP" ? "Step up" : "Would step up"}</Badge>;
}
