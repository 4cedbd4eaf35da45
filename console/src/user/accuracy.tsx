import { AreaChart } from "@mantine/charts";
import { Grid, Stack, Text } from "@mantine/core";
import { IconBrain } from "@tabler/icons-react";
import { partOf, useApi } from "@/api/hooks";
import {
  ActiveModelsDocument,
  type ActiveModelsQuery,
  ProfileGraphsDocument,
  type ProfileInput,
  type WhyUnmeasured,
} from "@/api/operations";
import { amountOf, count, interval, percent, slotName } from "@/ui/format";
import { GraphPictures } from "@/ui/graph-pictures";
import { Card } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { RateWithInterval } from "@/ui/values";
import { DetChart } from "./det-chart";

type Model = NonNullable<ActiveModelsQuery["profile"]>["activeModels"][number];

const WHY_UNMEASURED: Record<WhyUnmeasured, string> = {
  NO_LATER_DATA: "No EER yet: it takes a later enrolling visit with 20 trials.",
  TOO_FEW_PEOPLE: "No EER yet: it takes other users to play impostors.",
};

export function Accuracy({ profile }: { profile: ProfileInput }) {
  const models = useApi(ActiveModelsDocument, profile, { everyMs: 15_000 });
  const graphs = useApi(ProfileGraphsDocument, profile);
  return (
    <>
      <Loaded query={partOf(models, (data) => data.profile?.activeModels ?? [])} height={320}>
        {(active) =>
          active.length === 0 ? (
            <Empty
              icon={IconBrain}
              title="No model yet"
              description="One trains as soon as the enrollment has enough of any signal."
            />
          ) : (
            active
              .toSorted((a, b) => (a.errors?.eer.value ?? 2) - (b.errors?.eer.value ?? 2))
              .map((model) => <ModelCard key={model.id} {...model} />)
          )
        }
      </Loaded>
      <GraphPictures
        query={partOf(graphs, (data) => data.profile?.graphs ?? [])}
        whyEmpty="This device has enrolled no touches or typing."
      />
    </>
  );
}

function ModelCard(model: Model) {
  const { family, signal, amount, sharedSpaceId, errors, whyUnmeasured } = model;
  const basis = sharedSpaceId ? "against the tenant's other users" : "from the owner alone";
  return (
    <Card
      title={slotName(model)}
      description={`${family}, trained on ${amountOf(signal, amount)}, ${basis}`}
    >
      {errors ? (
        <Grid gap="xl">
          <Grid.Col span={{ base: 12, lg: 3 }}>
            <Rates {...errors} />
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 6, lg: 4 }}>
            <DetChart
              curves={[{ name: "DET curve", color: "indigo.5", points: errors.detCurve }]}
            />
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 6, lg: 5 }}>
            <ScoreChart {...errors} />
          </Grid.Col>
        </Grid>
      ) : (
        <Text c="dimmed">
          {whyUnmeasured ? WHY_UNMEASURED[whyUnmeasured] : "Its errors are not measured."}
        </Text>
      )}
    </Card>
  );
}

function Rates({ eer, far, frr, genuineTrials, impostorTrials }: NonNullable<Model["errors"]>) {
  return (
    <Stack gap="sm">
      <div>
        <Text className="figure" fz={36} fw={600} lh={1.2}>
          {percent(eer.value)}
        </Text>
        <Text c="dimmed" size="xs">
          EER, 95% interval {interval(eer)}
        </Text>
      </div>
      <Text>
        Others accepted
        <br />
        <RateWithInterval rate={far} />
      </Text>
      <Text>
        Owner rejected
        <br />
        <RateWithInterval rate={frr} />
      </Text>
      <Text c="dimmed" size="xs">
        On {count(genuineTrials)} later trials of the owner, and {count(impostorTrials)} of people
        whom the model has not seen.
      </Text>
    </Stack>
  );
}

function ScoreChart({ scoreBins }: NonNullable<Model["errors"]>) {
  return (
    <AreaChart
      h={240}
      data={scoreBins.map((bin) => ({ ...bin, score: bin.score.toFixed(1) }))}
      dataKey="score"
      series={[
        { name: "genuine", label: "Owner", color: "green.5" },
        { name: "impostor", label: "Others", color: "red.4" },
      ]}
      curveType="step"
      withDots={false}
      withLegend
      tickLine="none"
      valueFormatter={(share) => percent(share, 0)}
      xAxisProps={{ minTickGap: 24 }}
      xAxisLabel="Score: above 0 speaks for the owner"
      yAxisLabel="Share of trials"
    />
  );
}
