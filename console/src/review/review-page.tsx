"use client";

import { Paper, SegmentedControl, Text } from "@mantine/core";
import { IconShieldCheck } from "@tabler/icons-react";
import { usePages } from "@/api/hooks";
import { type ReviewStatus, ReviewsDocument } from "@/api/operations";
import { StateBadge } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { Page } from "@/ui/layout";
import { useChoice } from "@/ui/url-state";
import { Ago, SessionLink, UserLink } from "@/ui/values";
import { useVerdicts } from "./use-verdicts";

const STATUSES: Record<ReviewStatus, string> = {
  OPEN: "Open",
  PASSED: "Passed",
  OWNER: "Owner",
  FRAUD: "Fraud",
};

const WHEN_EMPTY: Record<ReviewStatus, string> = {
  OPEN: "A session shows here the moment it is challenged or locked.",
  PASSED: "No doubt has been answered by a passed challenge.",
  OWNER: "No session has been marked as the owner's.",
  FRAUD: "No session has been marked as fraud.",
};

export function ReviewPage() {
  const choice = useChoice("status", STATUSES);
  const status = choice.value;
  const query = usePages(ReviewsDocument, { status }, (data) => data.reviews, { everyMs: 10_000 });
  const { markAsFraud, markAsOwner } = useVerdicts();
  return (
    <Page
      title="Review"
      description="Sessions that were challenged or locked, newest first."
      actions={<SegmentedControl aria-label="Which sessions" {...choice} />}
    >
      <Paper>
        <DataTable
          label="Review queue"
          query={query}
          keyOf={({ session }) => session.id}
          columns={[
            { title: "Session", cell: ({ session }) => <SessionLink id={session.id} /> },
            { title: "Reached", cell: ({ state }) => <StateBadge state={state} /> },
            { title: "User", cell: ({ session }) => <UserLink id={session.user.id} /> },
            {
              title: "Why",
              cell: ({ reasons }) => (
                <Text miw={220} style={{ whiteSpace: "normal" }}>
                  {reasons.join(" ")}
                </Text>
              ),
            },
            { title: "When", cell: ({ openedAt }) => <Ago at={openedAt} /> },
            {
              title: "Verdict",
              actions: true,
              cell: ({ session }) => (
                <>
                  {status !== "OWNER" && (
                    <RowButton onClick={() => markAsOwner(session)}>It was the owner</RowButton>
                  )}
                  {status !== "FRAUD" && (
                    <RowButton onClick={() => markAsFraud(session)}>Fraud</RowButton>
                  )}
                </>
              ),
            },
          ]}
          empty={{
            icon: IconShieldCheck,
            title: "Nothing to review",
            description: WHEN_EMPTY[status],
          }}
        />
      </Paper>
    </Page>
  );
}
