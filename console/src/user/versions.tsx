import { Checkbox, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { IconVersions } from "@tabler/icons-react";
import { useState } from "react";
import { useAction, usePages } from "@/api/hooks";
import {
  ActivateModelVersionDocument,
  ModelVersionsDocument,
  type ProfileInput,
  type VersionFragment as Version,
} from "@/api/operations";
import { ModelStatusBadge } from "@/models/model-status-badge";
import { useWorkplace } from "@/shell/tenant-context";
import { Absent } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { confirm } from "@/ui/dialogs";
import { amountOf, percent, slotName } from "@/ui/format";
import { Card, Facts } from "@/ui/layout";
import { Ago, RateWithInterval, shortId } from "@/ui/values";
import { DetChart } from "./det-chart";

const COLORS = ["indigo.5", "yellow.5"];

export function Versions({ profile }: { profile: ProfileInput }) {
  const { isAdmin } = useWorkplace();
  const query = usePages(
    ModelVersionsDocument,
    { ...profile, after: null },
    (data) => data.profile?.modelVersions,
  );
  const activate = useAction(ActivateModelVersionDocument, "That version now scores.");
  const [picked, setPicked] = useState<string[]>([]);
  const compared = query.data?.filter(({ id }) => picked.includes(id)) ?? [];
  const toggle = (id: string) =>
    setPicked(
      picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id].slice(-2),
    );
  const activateButton = ({ id, status }: Version) => {
    if (!isAdmin || (status !== "RETIRED" && status !== "SHADOW")) return null;
    const action = status === "RETIRED" ? "Roll back" : "Promote";
    const consequence =
      "This version replaces the active one of its signal and kind, from the next batch on.";
    return (
      <RowButton onClick={() => confirm(action, consequence, () => activate.run({ id }), "indigo")}>
        {action}
      </RowButton>
    );
  };
  return (
    <>
      <Card
        flush
        title="Model versions"
        description="Tick two to compare them. A shared version scores where there is one, and else the solo one."
      >
        <DataTable
          label="Model versions"
          query={query}
          keyOf={({ id }) => id}
          columns={[
            {
              title: "Version",
              cell: ({ id }) => (
                <Checkbox
                  label={shortId(id)}
                  ff="monospace"
                  checked={picked.includes(id)}
                  onChange={() => toggle(id)}
                />
              ),
            },
            { title: "Signal", cell: slotName },
            {
              title: "Family",
              cell: ({ family, sharedSpaceId }) =>
                `${family}, ${sharedSpaceId ? "shared" : "solo"}`,
            },
            { title: "Status", cell: (version) => <ModelStatusBadge {...version} /> },
            {
              title: "EER, 95% interval",
              cell: ({ errors }) => (errors ? <RateWithInterval rate={errors.eer} /> : <Absent />),
            },
            { title: "Trained on", cell: ({ signal, amount }) => amountOf(signal, amount) },
            { title: "Trained", cell: ({ createdAt }) => <Ago at={createdAt} /> },
            { title: "Activate", actions: true, cell: activateButton },
          ]}
          empty={{
            icon: IconVersions,
            title: "No versions yet",
            description: "Each training adds one, and the last three are kept to roll back to.",
          }}
        />
      </Card>
      {compared.length > 0 && <Comparison versions={compared} />}
    </>
  );
}

function Comparison({ versions }: { versions: Version[] }) {
  const curves = versions.flatMap(({ id, errors }, place) =>
    errors ? [{ name: shortId(id), color: COLORS[place] ?? "gray", points: errors.detCurve }] : [],
  );
  return (
    <Card
      title="Comparison"
      description="Each version's rates are from the trials that there were when it was trained."
    >
      <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
        {versions.map((version) => {
          const { id, errors, comparison, signal, amount } = version;
          return (
            <Stack key={id} gap="xs">
              <Title order={3}>
                {shortId(id)} · {slotName(version)}
              </Title>
              <Facts
                of={{
                  Status: <ModelStatusBadge {...version} />,
                  "Trained on": amountOf(signal, amount),
                  EER: errors ? (
                    <RateWithInterval rate={errors.eer} />
                  ) : (
                    <Absent>Not measured</Absent>
                  ),
                  FAR: errors ? <RateWithInterval rate={errors.far} /> : undefined,
                  FRR: errors ? <RateWithInterval rate={errors.frr} /> : undefined,
                }}
              />
              {comparison && (
                <Text c="dimmed">
                  On the same trials it had an EER of {percent(comparison.candidateEer)}, and the
                  version before it {percent(comparison.activeEer)}.
                </Text>
              )}
            </Stack>
          );
        })}
        {curves.length > 0 && <DetChart curves={curves} />}
      </SimpleGrid>
    </Card>
  );
}
