import { LineChart } from "@mantine/charts";
import type { Api } from "@stillme/schema";

export interface Curve {
  name: string;
  color: string;
  points: Api.OperatingPoint[];
}

const [LOWEST, HIGHEST] = [0.005, 0.8];

/** Stretches the small rates, as a DET plot does. Rates beyond the axes lie on their edges. */
function logit(rate: number): number {
  const bounded = Math.min(HIGHEST, Math.max(LOWEST, rate));
  return Math.log(bounded / (1 - bounded));
}

const AXIS = {
  type: "number" as const,
  domain: [logit(LOWEST), logit(HIGHEST)],
  ticks: [0.01, 0.05, 0.2, 0.5].map(logit),
  tickFormatter: (value: number) => `${Math.round(100 / (1 + Math.exp(-value)))}%`,
  padding: { left: 6, bottom: 6 },
};

export function DetChart({ curves }: { curves: Curve[] }) {
  const diagonal = [LOWEST, HIGHEST].map((rate) => ({ far: logit(rate), equal: logit(rate) }));
  const points = curves.flatMap(({ points }, curve) =>
    points.map(({ far, frr }) => ({ far: logit(far), [`curve${curve}`]: logit(frr) })),
  );
  return (
    <LineChart
      role="img"
      aria-label="DET curve: the owner's rejected trials against others' accepted ones"
      accessibilityLayer={false}
      h={240}
      data={[...points, ...diagonal]}
      dataKey="far"
      series={[
        ...curves.map(({ name, color }, curve) => ({ name: `curve${curve}`, label: name, color })),
        { name: "equal", label: "Equal errors", color: "gray.5", strokeDasharray: "2 4" },
      ]}
      xAxisProps={AXIS}
      yAxisProps={AXIS}
      xAxisLabel="Others accepted"
      yAxisLabel="Owner rejected"
      gridAxis="xy"
      curveType="linear"
      withDots={false}
      withTooltip={false}
      withLegend
    />
  );
}
