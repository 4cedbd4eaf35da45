import { Group, Text } from "@mantine/core";
import { request } from "@/api/client";
import { usePages } from "@/api/hooks";
import { AuditLogDocument } from "@/api/operations";
import { useTenantId } from "@/shell/tenant-context";
import { DataTable } from "@/ui/data-table";
import { ExportButton } from "@/ui/export-button";
import { moment, words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Name, SessionLink, UserLink } from "@/ui/values";

export function AuditLog() {
  const tenantId = useTenantId();
  const query = usePages(AuditLogDocument, {}, (data) => data.auditLog);
  const exportButton = (
    <ExportButton
      fileName="audit-log.csv"
      readPage={async (after) =>
        (await request(tenantId, AuditLogDocument, { first: 200, after })).auditLog
      }
      columns={{
        time: ({ occurredAt }) => occurredAt,
        actor_kind: ({ actorKind }) => actorKind,
        actor: ({ actorName }) => actorName,
        action: ({ action }) => action,
        user: ({ user }) => user?.id,
        device: ({ device }) => device?.id,
        session: ({ sessionId }) => sessionId,
        details: ({ details }) => details,
      }}
    />
  );
  return (
    <Card
      flush
      title="Audit log"
      description="Each administrative action of a member or a key."
      actions={exportButton}
    >
      <DataTable
        label="Audit log"
        query={query}
        keyOf={({ id }) => id}
        columns={[
          { title: "When", cell: ({ occurredAt }) => moment(occurredAt) },
          {
            title: "Who",
            cell: ({ actorKind, actorName }) => (
              <Name>{actorKind === "KEY" ? `Key: ${actorName}` : actorName}</Name>
            ),
          },
          { title: "Action", cell: ({ action }) => words(action) },
          {
            title: "Concerning",
            cell: ({ user, device, sessionId, details }) => (
              <Group gap="xs" wrap="nowrap">
                {user && <UserLink id={user.id} />}
                {device && <Name>{device.id}</Name>}
                {sessionId && <SessionLink id={sessionId} />}
                {details && (
                  <Text
                    ff="monospace"
                    size="xs"
                    c="dimmed"
                    miw={240}
                    style={{ whiteSpace: "normal" }}
                  >
                    {details}
                  </Text>
                )}
              </Group>
            ),
          },
        ]}
        empty={{
          title: "Nothing is recorded",
          description: "Changes to the policy, keys and members show here.",
        }}
      />
    </Card>
  );
}
