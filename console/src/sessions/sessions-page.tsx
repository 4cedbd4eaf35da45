"use client";

import { Paper, SegmentedControl } from "@mantine/core";
import { IconSearchOff } from "@tabler/icons-react";
import { request } from "@/api/client";
import { usePages } from "@/api/hooks";
import { AssessmentsDocument, SessionsDocument } from "@/api/operations";
import { DecisionBadge } from "@/session/decision-badge";
import { useTenantId } from "@/shell/tenant-context";
import { DataTable } from "@/ui/data-table";
import { ExportButton } from "@/ui/export-button";
import { Page } from "@/ui/layout";
import { SearchInput } from "@/ui/search-input";
import { useChoice, useParam } from "@/ui/url-state";
import { Ago, Name, RiskMeter, SessionLink } from "@/ui/values";
import { SessionsTable } from "./sessions-table";

export function SessionsPage() {
  const tenantId = useTenantId();
  const reference = useParam("reference");
  const which = useChoice("show", { open: "Open now", all: "All" });
  const open = which.value === "open";
  return (
    <Page
      title="Sessions"
      description="Each is one signed-in period on one device. Newest first."
      actions={
        <>
          <SearchInput param="reference" label="Find an action by reference" />
          {!reference && <SegmentedControl aria-label="Which sessions" {...which} />}
          {!reference && (
            <ExportButton
              fileName="sessions.csv"
              readPage={async (after) =>
                (await request(tenantId, SessionsDocument, { open, first: 200, after })).sessions
              }
              columns={{
                session: ({ id }) => id,
                user: ({ user }) => user.id,
                device: ({ device }) => device.id,
                device_name: ({ device }) => device.name,
                state: ({ decidedState }) => decidedState,
                risk: ({ risk }) => risk,
                started: ({ startedAt }) => startedAt,
                ended: ({ endedAt }) => endedAt,
              }}
            />
          )}
        </>
      }
    >
      <Paper>
        {reference ? <FoundActions reference={reference} /> : <AllSessions open={open} />}
      </Paper>
    </Page>
  );
}

function AllSessions({ open }: { open: boolean }) {
  const query = usePages(SessionsDocument, { open }, (data) => data.sessions, { everyMs: 3_000 });
  return (
    <SessionsTable query={query} emptyTitle={open ? "Nobody is signed in" : "No sessions yet"} />
  );
}

function FoundActions({ reference }: { reference: string }) {
  const query = usePages(AssessmentsDocument, { reference }, (data) => data.assessments);
  return (
    <DataTable
      label="Assessed actions"
      query={query}
      keyOf={({ id }) => id}
      columns={[
        { title: "Session", cell: ({ sessionId }) => <SessionLink id={sessionId} /> },
        { title: "Action", cell: ({ action }) => <Name>{action}</Name> },
        { title: "Decision", cell: (assessment) => <DecisionBadge {...assessment} /> },
        { title: "Risk then", cell: ({ risk }) => <RiskMeter risk={risk} /> },
        { title: "Assessed", cell: ({ assessedAt }) => <Ago at={assessedAt} /> },
      ]}
      empty={{
        icon: IconSearchOff,
        title: "No action has this reference",
        description: "Enter the whole reference, as your backend passed it to assess.",
      }}
    />
  );
}
