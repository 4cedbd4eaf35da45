import { BarChart } from "@mantine/charts";
import { IconShieldCheck } from "@tabler/icons-react";
import type { Loading } from "@/api/hooks";
import type { OverviewQuery } from "@/api/operations";
import { count, day, plural, timeOfDay } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";

type Activity = OverviewQuery["activity"];

const HOUR_MS = 3_600_000;

export function ActivityChart({ query }: { query: Loading<Activity> }) {
  const total = query.data?.total;
  return (
    <Card
      title="Challenges and locks"
      description={
        total &&
        `${count(total.challenges)} challenged and ${count(total.locks)} locked, of ${plural(total.sessions, "session")}. The last bar is still growing.`
      }
    >
      <Loaded query={query} height={260}>
        {({ steps, stepMs, total }) =>
          total.challenges + total.locks === 0 ? (
            <Empty
              icon={IconShieldCheck}
              title="No doubt in this period"
              description="Each session that is challenged or locked shows here, once."
            />
          ) : (
            <BarChart
              h={260}
              type="stacked"
              data={steps.map((step) => ({ ...step, label: labelOf(step.from, stepMs) }))}
              dataKey="label"
              series={[
                { name: "challenges", label: "Challenged", color: "yellow.4" },
                { name: "locks", label: "Locked", color: "red.5" },
              ]}
              withLegend
              tickLine="none"
              xAxisProps={{ minTickGap: 40 }}
              yAxisProps={{ allowDecimals: false, width: 44 }}
            />
          )
        }
      </Loaded>
    </Card>
  );
}

function labelOf(from: string, stepMs: number): string {
  if (stepMs <= HOUR_MS) return timeOfDay(from, "short");
  // Days are counted by UTC, and their middle has that date in nearly every time zone.
  if (stepMs >= 24 * HOUR_MS) return day(Date.parse(from) + stepMs / 2);
  return `${day(from)}, ${timeOfDay(from, "short")}`;
}
