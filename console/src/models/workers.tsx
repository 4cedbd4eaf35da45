import { IconServerOff } from "@tabler/icons-react";
import { partOf, useApi } from "@/api/hooks";
import { WorkersDocument, type WorkersQuery } from "@/api/operations";
import { Absent } from "@/ui/badges";
import { DataTable } from "@/ui/data-table";
import { plural } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Ago, Name, shortId } from "@/ui/values";

export function Workers() {
  const query = useApi(WorkersDocument, {}, { everyMs: 5_000 });
  return (
    <Card flush title="Workers" description={query.data && describe(query.data.trainingBacklog)}>
      <DataTable
        label="Workers"
        query={partOf(query, ({ workers }) => workers)}
        keyOf={({ id }) => id}
        columns={[
          { title: "Worker", cell: ({ id, host }) => <Name>{host ?? shortId(id)}</Name> },
          { title: "Threads", cell: ({ threads }) => threads },
          {
            title: "Backend for networks",
            cell: ({ backend, device }) =>
              backend ? <Name>{`${backend}, on ${device}`}</Name> : <Absent>Not needed yet</Absent>,
          },
          { title: "Started", cell: ({ startedAt }) => <Ago at={startedAt} /> },
        ]}
        empty={{
          icon: IconServerOff,
          title: "No worker is running",
          description:
            "Sessions are still scored, but no model trains. Start one with: stillme worker",
        }}
      />
    </Card>
  );
}

function describe({
  profiles,
  sharedSpaces,
  minorDetectors,
}: WorkersQuery["trainingBacklog"]): string {
  const due = Object.entries({
    profile: profiles,
    "shared space": sharedSpaces,
    "minor detector": minorDetectors,
  })
    .filter(([, number]) => number > 0)
    .map(([noun, number]) => plural(number, noun));
  return due.length > 0
    ? `Waiting or in training: ${due.join(", ")}.`
    : "Nothing is waiting to train.";
}
