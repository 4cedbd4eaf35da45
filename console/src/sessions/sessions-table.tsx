import { Badge } from "@mantine/core";
import { IconActivity } from "@tabler/icons-react";
import type { Loading } from "@/api/hooks";
import type { SessionLineFragment as Session } from "@/api/operations";
import { Absent, StateBadge } from "@/ui/badges";
import { DataTable } from "@/ui/data-table";
import { duration } from "@/ui/format";
import { Ago, Name, RiskMeter, SessionLink, UserLink } from "@/ui/values";

export function SessionsTable(props: { query: Loading<Session[]>; emptyTitle: string }) {
  return (
    <DataTable
      label="Sessions"
      query={props.query}
      keyOf={({ id }) => id}
      columns={[
        { title: "Session", cell: ({ id }) => <SessionLink id={id} /> },
        { title: "State", cell: (session) => <Standing {...session} /> },
        { title: "User", cell: ({ user }) => <UserLink id={user.id} /> },
        { title: "Device", cell: ({ device }) => <Name>{device.name ?? device.id}</Name> },
        { title: "Risk", cell: ({ risk, endedAt }) => <RiskMeter risk={endedAt ? null : risk} /> },
        { title: "Started", cell: ({ startedAt }) => <Ago at={startedAt} /> },
        { title: "Length", cell: ({ startedAt, lastSeenAt }) => duration(startedAt, lastSeenAt) },
      ]}
      empty={{
        icon: IconActivity,
        title: props.emptyTitle,
        description: "Your backend starts a session after each login.",
      }}
    />
  );
}

/** An ended session's state is its device's of today, which says nothing of the session. */
export function Standing(session: Pick<Session, "decidedState" | "endedAt" | "markedAsFraudAt">) {
  if (session.markedAsFraudAt)
    return (
      <Badge color="red" variant="filled" miw="max-content">
        Fraud
      </Badge>
    );
  return session.endedAt ? <Absent>Ended</Absent> : <StateBadge state={session.decidedState} />;
}
