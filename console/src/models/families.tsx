import { Text } from "@mantine/core";
import type { Api } from "@stillme/schema";
import { IconScale } from "@tabler/icons-react";
import { partOf, useApi } from "@/api/hooks";
import { FamilyComparisonDocument } from "@/api/operations";
import { Absent, StatusBadge } from "@/ui/badges";
import { DataTable } from "@/ui/data-table";
import { count, percent, SIGNALS } from "@/ui/format";
import { Card } from "@/ui/layout";
import { RateWithInterval, TextLink } from "@/ui/values";

export function Families() {
  const query = useApi(FamilyComparisonDocument, {}, { everyMs: 30_000 });
  return (
    <Card
      flush
      title="Families on your own data"
      description="On a sample of recent users and sessions. An EER is the users' median, with its quartiles."
      actions={<TextLink href="/settings">Run another in shadow</TextLink>}
    >
      <DataTable
        label="Families"
        query={partOf(query, (data) =>
          data.familyComparison.filter(
            (row) => row.usersWithModel > 0 || row.family !== "standard",
          ),
        )}
        keyOf={({ family, signal }) => `${family} ${signal}`}
        columns={[
          { title: "Family", cell: ({ family }) => <Text fw={500}>{family}</Text> },
          { title: "Signal", cell: ({ signal }) => SIGNALS[signal].label },
          {
            title: "Role",
            cell: ({ role }) => (
              <StatusBadge value={role} colors={{ ACTIVE: "green", SHADOW: "violet" }} />
            ),
          },
          { title: "EER", cell: ({ eer }) => <Spread of={eer} /> },
          {
            title: "standard, same users",
            cell: ({ family, standardEer }) =>
              family === "standard" ? <Absent /> : <Spread of={standardEer} />,
          },
          {
            title: "Users measured",
            cell: (row) => `${count(row.usersMeasured)} of ${count(row.usersWithModel)}`,
          },
          {
            title: "Sessions challenged",
            cell: ({ sessionsChallenged: challenged, sessionsScored: scored }) =>
              scored > 0 ? (
                `${count(challenged)} of ${count(scored)} (${percent(challenged / scored, 0)})`
              ) : (
                <Absent />
              ),
          },
        ]}
        empty={{
          icon: IconScale,
          title: "Nothing to compare yet",
          description: "It fills in as users enroll.",
        }}
      />
    </Card>
  );
}

function Spread({ of }: { of: Api.Quartiles | null }) {
  if (!of) return <Absent>Too little data</Absent>;
  return <RateWithInterval rate={{ value: of.median, low: of.lower, high: of.upper }} />;
}
