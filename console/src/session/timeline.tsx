import { Box, Group, Text, Timeline } from "@mantine/core";
import { IconSearchOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { AssessedFragment, SessionQuery } from "@/api/operations";
import { STATES, StateBadge } from "@/ui/badges";
import { moment, timeOfDay, words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { SearchInput } from "@/ui/search-input";
import { Empty } from "@/ui/states";
import { useParam } from "@/ui/url-state";
import { Name } from "@/ui/values";
import { DecisionBadge } from "./decision-badge";

type Session = NonNullable<SessionQuery["session"]>;

interface Entry {
  key: string;
  at: string;
  title: ReactNode;
  color?: string;
  text?: string;
}

/** Changes of state and assessed actions in one list, newest first. */
export function SessionTimeline({ session }: { session: Session }) {
  const search = useParam("reference").toLowerCase();
  const actions = session.assessments.nodes;
  const entries: Entry[] = search
    ? actions.filter(({ reference }) => reference?.toLowerCase().includes(search)).map(ofAction)
    : [
        ...session.events.map(ofEvent),
        ...actions.map(ofAction),
        { key: "start", at: session.startedAt, title: "Session started" },
      ];
  return (
    <Card
      title="Timeline"
      description="Each change of state with its reasons, and each assessed action."
      actions={actions.length > 0 && <SearchInput param="reference" label="Search by reference" />}
    >
      {entries.length === 0 && (
        <Empty
          icon={IconSearchOff}
          title="No action matches"
          description="Any part of a reference will do."
        />
      )}
      <Timeline bulletSize={16} lineWidth={2}>
        {entries
          .sort((a, b) => b.at.localeCompare(a.at))
          .map(({ key, at, title, color = "gray", text }) => (
            <Timeline.Item
              key={key}
              mt={0}
              pb="md"
              bullet={<Box w={8} h={8} bdrs="xl" bg={`${color}.5`} />}
            >
              <Group gap="xs" fz="sm" fw={500} mt={-2}>
                {title}
                <Text
                  component="time"
                  dateTime={at}
                  title={moment(at)}
                  size="xs"
                  c="dimmed"
                  ml="auto"
                >
                  {timeOfDay(at)}
                </Text>
              </Group>
              {text && (
                <Text c="dimmed" mt={2}>
                  {text}
                </Text>
              )}
            </Timeline.Item>
          ))}
      </Timeline>
    </Card>
  );
}

function ofEvent(event: Session["events"][number]): Entry {
  const { cursor: key, occurredAt: at, state, previousState, ageFlag } = event;
  if (!state)
    return { key, at, title: words(event.type), text: ageFlag ? words(ageFlag) : undefined };
  const title = (
    <>
      {previousState && `${words(previousState)} →`}
      <StateBadge state={state} />
    </>
  );
  return { key, at, title, color: STATES[state].color, text: event.reasons?.join(" ") };
}

function ofAction(assessment: AssessedFragment): Entry {
  const { id: key, assessedAt: at, action, reference, risk } = assessment;
  const title = (
    <>
      <Name>{action}</Name>
      <DecisionBadge {...assessment} />
    </>
  );
  const facts = [reference && `Reference ${reference}`, risk !== null && `Risk ${risk.toFixed(2)}`];
  return { key, at, title, color: "indigo", text: facts.filter(Boolean).join(" · ") };
}
