import { SegmentedControl } from "@mantine/core";
import { IconSend } from "@tabler/icons-react";
import { useAction, usePages } from "@/api/hooks";
import { RedeliverWebhookDocument, WebhookDeliveriesDocument } from "@/api/operations";
import { Absent, StatusBadge } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { useChoice } from "@/ui/url-state";
import { Ago, Problem } from "@/ui/values";

export function Deliveries({ id, url }: { id: string; url: string }) {
  const choice = useChoice("status", { ALL: "All", PENDING: "Pending", FAILED: "Failed" });
  const status = choice.value === "ALL" ? null : choice.value;
  const query = usePages(
    WebhookDeliveriesDocument,
    { id, status },
    (data) => data.webhookEndpoint?.deliveries,
    {
      everyMs: 3_000,
    },
  );
  const redeliver = useAction(RedeliverWebhookDocument, "It is on its way again.");
  return (
    <Card
      flush
      title="Deliveries"
      description={`To ${url}`}
      actions={<SegmentedControl aria-label="Which deliveries" {...choice} />}
    >
      <DataTable
        label="Deliveries"
        query={query}
        keyOf={({ id }) => id}
        columns={[
          {
            title: "Event",
            cell: ({ event }) =>
              event ? [event.type, event.state ?? []].flat().map(words).join(" to ") : <Absent />,
          },
          {
            title: "Status",
            cell: ({ status }) => (
              <StatusBadge
                value={status}
                colors={{ DELIVERED: "green", PENDING: "blue", FAILED: "red" }}
              />
            ),
          },
          {
            title: "Last answer",
            cell({ attempts }) {
              const last = attempts.at(-1);
              if (last?.responseStatus)
                return `HTTP ${last.responseStatus} in ${last.durationMs} ms`;
              return last ? <Problem>{last.error}</Problem> : <Absent />;
            },
          },
          { title: "Attempts", cell: ({ attempts }) => attempts.length },
          { title: "Created", cell: ({ createdAt }) => <Ago at={createdAt} /> },
          { title: "Next attempt", cell: ({ nextAttemptAt }) => <Ago at={nextAttemptAt} /> },
          {
            title: "Actions",
            actions: true,
            cell: ({ id }) => (
              <RowButton onClick={() => redeliver.run({ id })}>Send again</RowButton>
            ),
          },
        ]}
        empty={{
          icon: IconSend,
          title: "No deliveries",
          description: "Each event that is posted shows here, with its answer.",
        }}
      />
    </Card>
  );
}
