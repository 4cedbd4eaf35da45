import { IconBrain, IconCpu } from "@tabler/icons-react";
import { useAction, usePages } from "@/api/hooks";
import {
  CancelTrainingJobDocument,
  RecentVersionsDocument,
  TrainingJobsDocument,
} from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { Absent, StatusBadge } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { amountOf, slotName } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Ago, Meter, Problem, UserLink } from "@/ui/values";
import { ModelStatusBadge } from "./model-status-badge";

export function NetworkJobs() {
  const { isAdmin } = useWorkplace();
  const query = usePages(TrainingJobsDocument, {}, (data) => data.trainingJobs, { everyMs: 3_000 });
  const cancel = useAction(CancelTrainingJobDocument, "The job is canceled.");
  return (
    <Card flush title="Jobs" description="The last week's trainings of the papers' families.">
      <DataTable
        label="Jobs"
        query={query}
        keyOf={({ id }) => id}
        columns={[
          { title: "User", cell: ({ profile }) => <UserLink id={profile.user.id} /> },
          { title: "Family", cell: ({ family }) => family },
          {
            title: "Status",
            cell: ({ status, error }) => (
              <>
                <StatusBadge
                  value={status}
                  colors={{ DONE: "green", RUNNING: "blue", FAILED: "red" }}
                />
                <Problem>{error}</Problem>
              </>
            ),
          },
          {
            title: "Progress",
            cell: ({ progress }) => <Meter share={progress} label="Progress" />,
          },
          { title: "Backend", cell: ({ backend }) => backend ?? <Absent /> },
          { title: "Attempts", cell: ({ attempts }) => attempts },
          { title: "Queued", cell: ({ createdAt }) => <Ago at={createdAt} /> },
          {
            title: "Actions",
            actions: true,
            cell: ({ id, status }) =>
              isAdmin &&
              (status === "QUEUED" || status === "RUNNING") && (
                <RowButton onClick={() => cancel.run({ id })}>Cancel</RowButton>
              ),
          },
        ]}
        empty={{
          icon: IconCpu,
          title: "No jobs",
          description:
            "The standard family trains in a moment, and shows below. Another family's trainings show here.",
        }}
      />
    </Card>
  );
}

export function RecentVersions() {
  const query = usePages(RecentVersionsDocument, {}, (data) => data.modelVersions, {
    everyMs: 5_000,
  });
  return (
    <Card
      flush
      title="Latest models"
      description="Of all users and families, with any training that failed."
    >
      <DataTable
        label="Latest models"
        query={query}
        keyOf={({ id }) => id}
        columns={[
          { title: "User", cell: ({ profile }) => <UserLink id={profile.user.id} /> },
          { title: "Signal", cell: slotName },
          {
            title: "Family",
            cell: ({ family, sharedSpaceId }) => `${family}, ${sharedSpaceId ? "shared" : "solo"}`,
          },
          { title: "Status", cell: (version) => <ModelStatusBadge {...version} /> },
          { title: "Trained on", cell: ({ signal, amount }) => amountOf(signal, amount) },
          { title: "Trained", cell: ({ createdAt }) => <Ago at={createdAt} /> },
        ]}
        empty={{
          icon: IconBrain,
          title: "No models yet",
          description: "A user's first one trains as they enroll.",
        }}
      />
    </Card>
  );
}
