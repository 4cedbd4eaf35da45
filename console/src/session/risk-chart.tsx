import { AreaChart, BarChart, ChartTooltip } from "@mantine/charts";
import { Text } from "@mantine/core";
import { IconChartAreaLine } from "@tabler/icons-react";
import { usePages } from "@/api/hooks";
import { type AssessedFragment, RiskScoresDocument, type Signal } from "@/api/operations";
import { ShowMore } from "@/ui/data-table";
import { SIGNALS, timeOfDay } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { pointAt, type RiskPoint, riskSeries } from "./risk-series";

const CHALLENGE_RISK = 0.5;
const RISK_SERIES = [{ name: "risk", label: "Risk", color: "indigo.5" }];

interface Props {
  sessionId: string;
  live: boolean;
  assessments?: AssessedFragment[];
}

export function RiskChart({ sessionId: id, live, assessments = [] }: Props) {
  const query = usePages(RiskScoresDocument, { id }, (data) => data.session?.riskScores, {
    everyMs: live ? 1_500 : undefined,
  });
  return (
    <Card
      title="Risk over time"
      description={`One step for each batch.${assessments.length > 0 ? " Dots are assessed actions." : ""}`}
    >
      <Loaded query={query} height={380}>
        {(scores) =>
          scores.length === 0 ? (
            <Empty
              icon={IconChartAreaLine}
              title="Nothing is scored"
              description="Scores need a model and samples that it knows. A visit that enrolls gets none."
            />
          ) : (
            <Charts points={riskSeries(scores)} assessments={assessments} />
          )
        }
      </Loaded>
      <ShowMore query={query} label="Show earlier" />
    </Card>
  );
}

function Charts({ points, assessments }: { points: RiskPoint[]; assessments: AssessedFragment[] }) {
  const timeOf = (step: unknown) => timeOfDay(points[Number(step)]?.time ?? 0);
  const signalSeries = (Object.keys(SIGNALS) as Signal[])
    .filter((signal) => points.some((point) => signal in point))
    .map((name) => ({ name, ...SIGNALS[name] }));
  const shared = (series: typeof RISK_SERIES) => ({
    data: points,
    dataKey: "step",
    series,
    tickLine: "none" as const,
    // Bands in both charts, so that each bar stands under its point.
    xAxisProps: { tickFormatter: timeOf, minTickGap: 48, scale: "band" as const },
    tooltipProps: {
      content: ({ label, payload }: { label?: unknown; payload: readonly object[] }) => (
        <ChartTooltip
          label={timeOf(label)}
          payload={payload}
          series={series}
          valueFormatter={(value) => value.toFixed(2)}
        />
      ),
    },
  });
  const dots = assessments.flatMap(({ assessedAt, recordedDecision }) => {
    const point = pointAt(points, assessedAt);
    const color = recordedDecision === "PROCEED" ? "green.5" : "yellow.5";
    return point ? [{ x: point.step, y: point.risk ?? 0, r: 5, color }] : [];
  });
  return (
    <>
      <AreaChart
        h={210}
        {...shared(RISK_SERIES)}
        withXAxis={false}
        areaChartProps={{ margin: { top: 10, bottom: 10 } }}
        yAxisProps={{
          domain: [0, 1],
          ticks: [0, 0.5, 1],
          width: 36,
        }}
        curveType="monotone"
        connectNulls={false}
        withDots={points.length === 1}
        referenceLines={[
          { y: CHALLENGE_RISK, label: "Challenge", color: "yellow.6", strokeDasharray: "4 4" },
        ]}
        referenceDots={dots}
      />
      <Text size="xs" c="dimmed" mt="md" mb={4}>
        Each signal's part. Above the line it speaks against the owner, and below for them.
      </Text>
      <BarChart
        h={170}
        {...shared(signalSeries)}
        type="stacked"
        barChartProps={{ stackOffset: "sign", margin: { top: 10 } }}
        maxBarWidth={28}
        yAxisProps={{ width: 36, tickCount: 3, allowDecimals: false }}
        referenceLines={[{ y: 0, color: "gray.5" }]}
        withLegend
        legendProps={{ verticalAlign: "bottom", height: 28 }}
      />
    </>
  );
}
