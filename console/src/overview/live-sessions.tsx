import { ColorSwatch, Group, SimpleGrid } from "@mantine/core";
import type { OverviewQuery } from "@/api/operations";
import { STATES } from "@/ui/badges";
import { count, words } from "@/ui/format";
import { Figure } from "@/ui/layout";

export function LiveSessions({ counts }: { counts: OverviewQuery["liveSessions"] }) {
  return (
    <SimpleGrid component="section" aria-label="Live sessions by state" cols={{ base: 2, md: 5 }}>
      {counts.map(({ state, sessions }) => (
        <Figure
          key={state}
          label={
            <Group gap={8}>
              <ColorSwatch
                size={9}
                withShadow={false}
                color={`var(--mantine-color-${STATES[state].color}-5)`}
              />
              {words(state)}
            </Group>
          }
          value={count(sessions)}
          note={STATES[state].meaning}
        />
      ))}
    </SimpleGrid>
  );
}
