import type { ModelStatus } from "@/api/operations";
import { StatusBadge } from "@/ui/badges";
import { Problem } from "@/ui/values";

const COLORS = { ACTIVE: "green", SHADOW: "violet", TRAINING: "blue", FAILED: "red" };

export function ModelStatusBadge({ status, error }: { status: ModelStatus; error: string | null }) {
  return (
    <>
      <StatusBadge<ModelStatus> value={status} colors={COLORS} />
      <Problem>{error}</Problem>
    </>
  );
}
