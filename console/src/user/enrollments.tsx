import { Badge, Stack } from "@mantine/core";
import { partOf, useApi } from "@/api/hooks";
import { type EnrollmentEnd, EnrollmentsDocument, type ProfileInput } from "@/api/operations";
import { Absent } from "@/ui/badges";
import { DataTable } from "@/ui/data-table";
import { amountOf, slotName } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Ago, Meter } from "@/ui/values";

const ENDS: Record<EnrollmentEnd, string> = {
  BACKEND: "Ended by the backend",
  RESET: "Ended by a reset",
  TIME: "Ended after 14 days",
  VISITS: "Ended after 10 visits",
};

export function Enrollments({ profile }: { profile: ProfileInput }) {
  const query = useApi(EnrollmentsDocument, profile, { everyMs: 5_000 });
  return (
    <Card flush title="Enrollment sessions" description="A full bar is enough for a first model.">
      <DataTable
        label="Enrollment sessions"
        query={partOf(query, (data) => data.profile?.enrollments ?? [])}
        keyOf={({ id }) => id}
        columns={[
          { title: "Opened", cell: ({ openedAt }) => <Ago at={openedAt} /> },
          {
            title: "Status",
            cell({ endReason, resetAt }) {
              if (resetAt) return <Absent>Deleted by a reset</Absent>;
              return endReason ? ENDS[endReason] : <Badge color="blue">Open</Badge>;
            },
          },
          { title: "Visits", cell: ({ visits }) => visits },
          {
            title: "Collected",
            cell: ({ progress }) => (
              <Stack gap={4}>
                {progress.length === 0 && <Absent>Nothing yet</Absent>}
                {progress.map((slot) => (
                  <Meter
                    key={slotName(slot)}
                    label={slotName(slot)}
                    share={Math.min(1, slot.collected / slot.needed)}
                  >
                    {slotName(slot)}: {amountOf(slot.signal, slot.collected)}
                  </Meter>
                ))}
              </Stack>
            ),
          },
        ]}
        empty={{
          title: "This device has not enrolled",
          description:
            "Enrollment opens at the first session that your backend starts with enroll: true.",
        }}
      />
    </Card>
  );
}
