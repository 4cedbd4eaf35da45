"use client";

import { Badge, Button, Grid, Stack, Text } from "@mantine/core";
import { IconLock, IconLockOpen, IconZoomQuestion } from "@tabler/icons-react";
import { partOf, useApi } from "@/api/hooks";
import { SessionDocument, SessionGraphsDocument, type SessionQuery } from "@/api/operations";
import { useVerdicts } from "@/review/use-verdicts";
import { Standing } from "@/sessions/sessions-table";
import { AgeBadge, StateBadge } from "@/ui/badges";
import { duration, moment, percent, timeOfDay, words } from "@/ui/format";
import { GraphPictures } from "@/ui/graph-pictures";
import { Card, Facts, Page } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { useParam } from "@/ui/url-state";
import { Name, RiskMeter, shortId, TextLink, userPath } from "@/ui/values";
import { RiskChart } from "./risk-chart";
import { SessionTimeline } from "./timeline";

type Session = NonNullable<SessionQuery["session"]>;

const inDoubt = ({ decidedState }: Session) => ["CHALLENGE", "LOCK"].includes(decidedState);

export function SessionPage() {
  const id = useParam("id");
  const query = useApi(SessionDocument, { id }, { everyMs: 2_000 });
  const session = query.data?.session;
  return (
    <Page
      title={`Session ${shortId(id)}`}
      above={<TextLink href="/sessions">Sessions</TextLink>}
      badges={
        session && (
          <span role="status" aria-label="State">
            <Standing {...session} />
          </span>
        )
      }
      actions={session && <Verdicts session={session} />}
    >
      <Loaded query={query} height={480}>
        {({ session }) =>
          session ? (
            <Details session={session} />
          ) : (
            <Empty
              icon={IconZoomQuestion}
              title="There is no such session"
              description="It may belong to another tenant, or its user may have been erased."
            />
          )
        }
      </Loaded>
    </Page>
  );
}

function Verdicts({ session }: { session: Session }) {
  const { review, markedAsFraudAt } = session;
  const verdicts = useVerdicts();
  return (
    <>
      {inDoubt(session) && (
        <Button
          variant="default"
          leftSection={<IconLockOpen size={16} />}
          onClick={() => verdicts.unlock(session)}
        >
          Unlock
        </Button>
      )}
      {session.decidedState !== "LOCK" && (
        <Button
          variant="default"
          leftSection={<IconLock size={16} />}
          onClick={() => verdicts.lock(session)}
        >
          Lock
        </Button>
      )}
      {review && review.status !== "OWNER" && (
        <Button variant="default" onClick={() => verdicts.markAsOwner(session)}>
          It was the owner
        </Button>
      )}
      {!markedAsFraudAt && (
        <Button color="red" variant="light" onClick={() => verdicts.markAsFraud(session)}>
          Mark as fraud
        </Button>
      )}
    </>
  );
}

function Details({ session }: { session: Session }) {
  const { id, endedAt } = session;
  const graphs = useApi(SessionGraphsDocument, { id }, { everyMs: endedAt ? undefined : 20_000 });
  return (
    <>
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, lg: 8 }}>
          <Stack gap="lg">
            <RiskChart sessionId={id} live={!endedAt} assessments={session.assessments.nodes} />
            <SessionTimeline session={session} />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 4 }}>
          <Stack gap="lg">
            {(!endedAt || inDoubt(session)) && <Reasons session={session} />}
            <About session={session} />
          </Stack>
        </Grid.Col>
      </Grid>
      <GraphPictures
        query={partOf(graphs, (data) => data.session?.graphs ?? [])}
        whyEmpty="The session sent no touches or typing, or its raw samples have expired."
      />
    </>
  );
}

function Reasons({
  session: { decidedState, risk, reasons, verifiedUntil, endedAt },
}: {
  session: Session;
}) {
  return (
    <Card title={endedAt ? "Its device now" : "Why"} actions={<StateBadge state={decidedState} />}>
      <Stack gap="xs">
        {reasons.map((reason) => (
          <Text key={reason}>{reason}</Text>
        ))}
        <Facts
          of={{
            Risk: <RiskMeter risk={risk} />,
            "Verified until": verifiedUntil ? timeOfDay(verifiedUntil) : undefined,
          }}
        />
      </Stack>
    </Card>
  );
}

function About({ session }: { session: Session }) {
  const { user, device, startedAt, lastSeenAt, endReason, review, ageEstimate } = session;
  const shadows = session.shadowStates.map(({ family, state }) => [
    `${family}, in shadow`,
    <StateBadge key={family} state={state} />,
  ]);
  return (
    <Card title="About">
      <Facts
        of={{
          User: <TextLink href={userPath(user.id, { device: device.id })}>{user.id}</TextLink>,
          Device: <Name>{device.name ?? device.id}</Name>,
          Started: moment(startedAt),
          Length: duration(startedAt, lastSeenAt),
          "Ended by": endReason ? words(endReason) : undefined,
          Review: review ? <Badge color="gray">{words(review.status)}</Badge> : undefined,
          Clock: session.clock === "SAMPLE" ? "Replayed on sample time" : undefined,
          Age: (
            <>
              <AgeBadge flag={ageEstimate.flag} />{" "}
              {ageEstimate.confidence !== null && percent(ageEstimate.confidence, 0)}
            </>
          ),
          ...Object.fromEntries(shadows),
          Id: (
            <Text span ff="monospace" size="xs">
              {session.id}
            </Text>
          ),
        }}
      />
    </Card>
  );
}
