"use client";

import { Grid, SegmentedControl } from "@mantine/core";
import { partOf, useApi } from "@/api/hooks";
import { OverviewDocument, type Period } from "@/api/operations";
import { timeOfDay } from "@/ui/format";
import { Page } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { useChoice } from "@/ui/url-state";
import { ActivityChart } from "./activity-chart";
import { Checklist } from "./checklist";
import { EerSpread } from "./eer-spread";
import { FalseChallenges } from "./false-challenges";
import { LiveSessions } from "./live-sessions";

const PERIODS: Record<Period, string> = {
  HOUR: "Hour",
  DAY: "24 hours",
  WEEK: "7 days",
  MONTH: "30 days",
};

export function OverviewPage() {
  const period = useChoice("period", PERIODS, "DAY");
  const query = useApi(
    OverviewDocument,
    { period: period.value },
    { everyMs: 5_000, keepShown: true },
  );
  return (
    <Page
      title="Overview"
      description={query.data ? `As of ${timeOfDay(query.dataUpdatedAt)}` : "Who is trusted now"}
      actions={<SegmentedControl aria-label="Period" {...period} />}
    >
      <Checklist />
      <Loaded query={query} height={104}>
        {({ liveSessions }) => <LiveSessions counts={liveSessions} />}
      </Loaded>
      <Grid gap="lg" align="stretch">
        <Grid.Col span={{ base: 12, lg: 8 }} display="grid">
          <ActivityChart query={partOf(query, ({ activity }) => activity)} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 4 }} display="grid">
          <FalseChallenges query={query} />
        </Grid.Col>
      </Grid>
      <EerSpread />
    </Page>
  );
}
