import { Alert, SimpleGrid, Text } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { partOf, useApi } from "@/api/hooks";
import {
  type Feature,
  type WeightCause,
  WeightsDocument,
  type WeightsQuery,
} from "@/api/operations";
import { Absent } from "@/ui/badges";
import { DataTable } from "@/ui/data-table";
import { words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Ago, Meter } from "@/ui/values";

type Change = NonNullable<WeightsQuery["user"]>["weightHistory"]["nodes"][number];

const CAUSES: Record<WeightCause, string> = {
  AGREED: "The user agreed",
  FAILED_CHALLENGE: "Failed challenge",
  MEASURED: "Measured in training",
  PASSED_CHALLENGE: "Passed challenge",
  RANKED: "The user ranked them",
};

const nameOf = (feature: Feature) =>
  ({ GPS: "GPS", WIFI: "Wi-Fi" })[feature as string] ?? words(feature);

export function Weights({ user }: { user: string }) {
  const query = useApi(WeightsDocument, { id: user });
  const held = query.data?.user?.featureWeights.changeHeld;
  const history = partOf(query, (data) => withDifferences(data.user?.weightHistory.nodes ?? []));
  return (
    <>
      {held && (
        <Alert color="yellow">A change waits for the user to agree to it, with their PIN.</Alert>
      )}
      <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="lg">
        <Card flush title="Feature weights" description="How much each feature's evidence counts.">
          <DataTable
            label="Feature weights"
            query={partOf(query, (data) => data.user?.featureWeights.features ?? [])}
            keyOf={({ feature }) => feature}
            columns={[
              { title: "Feature", cell: ({ feature }) => nameOf(feature) },
              {
                title: "Weight",
                cell: ({ feature, weight, proposedWeight }) => (
                  <Meter share={Math.min(1, weight)} label={nameOf(feature)}>
                    {weight.toFixed(2)}
                    {held && proposedWeight !== weight && `, proposed ${proposedWeight.toFixed(2)}`}
                  </Meter>
                ),
              },
              {
                title: "In use",
                cell: ({ inUse, reserved }) =>
                  reserved ? "Always" : inUse ? "Yes" : <Absent>No</Absent>,
              },
            ]}
            empty={{ title: "No weights", description: "This user no longer exists." }}
          />
        </Card>
        <Card flush title="History" description="The last 50 changes, newest first.">
          <DataTable
            label="Changes of weights"
            query={history}
            keyOf={({ key }) => key}
            columns={[
              { title: "When", cell: ({ changedAt }) => <Ago at={changedAt} /> },
              { title: "Cause", cell: ({ cause }) => CAUSES[cause] },
              {
                title: "Change",
                cell: ({ differences, otherwise }) =>
                  differences.length > 0 ? (
                    differences.map((text) => <Text key={text}>{text}</Text>)
                  ) : (
                    <Absent>{otherwise}</Absent>
                  ),
              },
            ]}
            empty={{
              icon: IconHistory,
              title: "The weights have not changed",
              description: "Training, challenges and the user's own ranking move them.",
            }}
          />
        </Card>
      </SimpleGrid>
    </>
  );
}

function withDifferences(newestFirst: Change[]) {
  return newestFirst.map((change, place) => {
    const earlier = newestFirst[place + 1]?.features;
    const differences = change.features.flatMap(({ feature, weight }) => {
      const before = earlier?.find((each) => each.feature === feature)?.weight.toFixed(2);
      const after = weight.toFixed(2);
      return before && before !== after ? [`${nameOf(feature)} ${before} → ${after}`] : [];
    });
    const otherwise = earlier ? "None in effect" : "The earliest shown";
    return { ...change, differences, otherwise, key: String(newestFirst.length - place) };
  });
}
