import { BarChart } from "@mantine/charts";
import { IconChartHistogram } from "@tabler/icons-react";
import { useApi } from "@/api/hooks";
import { EerSpreadDocument } from "@/api/operations";
import { count, percent, plural } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { TextLink } from "@/ui/values";

export function EerSpread() {
  const query = useApi(EerSpreadDocument, {}, { everyMs: 15_000 });
  const spread = query.data?.eerSpread;
  return (
    <Card
      title="Equal error rate by user"
      description={
        spread?.median != null &&
        `Median ${percent(spread.median)}, for ${count(spread.measured)} of ${plural(spread.users, "user")}. It is each one's weakest signal on a single window, stroke or entry, and a session adds up many.`
      }
      actions={spread?.median != null && <TextLink href="/users?order=EER">Weakest first</TextLink>}
    >
      <Loaded query={query} height={200}>
        {({ eerSpread: { bins, measured } }) =>
          measured === 0 ? (
            <Empty
              icon={IconChartHistogram}
              title="No user is measured yet"
              description="That takes a second enrolling visit, and a few other users to play impostors."
            />
          ) : (
            <BarChart
              h={200}
              data={bins.map(({ from, to, users }) => ({ range: interval(from, to), users }))}
              dataKey="range"
              series={[{ name: "users", label: "Users", color: "indigo.5" }]}
              tickLine="none"
              barChartProps={{ margin: { top: 10 } }}
              xAxisProps={{ minTickGap: 24 }}
              yAxisProps={{ allowDecimals: false, width: 44 }}
            />
          )
        }
      </Loaded>
    </Card>
  );
}

function interval(from: number, to: number): string {
  const [low, high] = [from, to].map((share) => Number((100 * share).toFixed(1)));
  return to >= 0.5 ? `${low}% or more` : `${low}–${high}%`;
}
