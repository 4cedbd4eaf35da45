import { Badge, Group, Progress, Stack, Text } from "@mantine/core";
import { IconScale } from "@tabler/icons-react";
import type { Loading } from "@/api/hooks";
import type { IntervalFragment, OverviewQuery } from "@/api/operations";
import { count, interval, percent, plural } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { TextLink } from "@/ui/values";

export function FalseChallenges({ query }: { query: Loading<OverviewQuery> }) {
  return (
    <Card title="False challenges" description="Owners' sessions that drew a challenge or a lock.">
      <Loaded query={query} height={260}>
        {({ activity, tenant: { policy } }) => {
          const { falseChallengeRate: rate, highestRate, total, ownerSessions } = activity;
          const { undecided } = total;
          if (!rate) {
            const description =
              undecided > 0
                ? "Every session with a model awaits review."
                : "It is measured on sessions that start with a model.";
            return (
              <Empty icon={IconScale} title="Nothing to measure yet" description={description} />
            );
          }
          const scale = 1.15 * Math.max(rate.value, policy.challengeRate);
          return (
            <Stack>
              <div>
                <Group gap="sm">
                  <Text className="figure" fz={36} fw={600} lh={1.2}>
                    {percent(rate.value)}
                  </Text>
                  <Verdict
                    rate={rate}
                    highest={highestRate ?? rate}
                    allowed={policy.challengeRate}
                  />
                </Group>
                <Text c="dimmed" size="xs">
                  {count(total.falseChallenges)} of {plural(ownerSessions, "session")}, 95% interval{" "}
                  {interval(rate)}
                </Text>
              </div>
              <Bar label="Measured" share={rate.value} scale={scale} color="indigo.5" />
              <Bar
                label="The policy allows"
                share={policy.challengeRate}
                scale={scale}
                color="gray.5"
              />
              <Text c="dimmed">
                A doubt counts as false once it is passed, or marked as the owner's.{" "}
                {undecided > 0 && highestRate && (
                  <>
                    With the <TextLink href="/review">{count(undecided)} to review</TextLink>, it
                    could be {percent(highestRate.value)}.
                  </>
                )}
              </Text>
            </Stack>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Verdict({
  rate,
  highest,
  allowed,
}: {
  rate: IntervalFragment;
  highest: IntervalFragment;
  allowed: number;
}) {
  if (rate.low > allowed) return <Badge color="red">Above the policy</Badge>;
  if (highest.high <= allowed) return <Badge color="green">Within the policy</Badge>;
  if (highest.value > allowed && rate.value <= allowed)
    return <Badge color="yellow">It depends on review</Badge>;
  return <Badge color="gray">Too few to tell</Badge>;
}

function Bar(props: { label: string; share: number; scale: number; color: string }) {
  return (
    <div>
      <Group justify="space-between" mb={4}>
        <Text>{props.label}</Text>
        <Text fw={600}>{percent(props.share)}</Text>
      </Group>
      <Progress value={(100 * props.share) / props.scale} color={props.color} aria-hidden />
    </div>
  );
}
