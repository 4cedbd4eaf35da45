import { Badge } from "@mantine/core";
import { partOf, useAction, useApi } from "@/api/hooks";
import { ResetProfileDocument, RevokeDeviceDocument, UserDocument } from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { Absent, StateBadge } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { confirm } from "@/ui/dialogs";
import { Card } from "@/ui/layout";
import { Ago, Name } from "@/ui/values";

export function Devices({ user }: { user: string }) {
  const { isAdmin } = useWorkplace();
  const query = useApi(UserDocument, { id: user });
  const reset = useAction(ResetProfileDocument, "The next strong login enrolls again.");
  const revoke = useAction(RevokeDeviceDocument, "The device is revoked.");
  const askToReset = (device: string) =>
    confirm(
      "Start over",
      "This deletes the user's samples and models on this device, as after an injury. Open doubt stays.",
      () => reset.run({ input: { user, device } }),
    );
  const askToRevoke = (id: string) =>
    confirm(
      "Revoke device",
      "Its sessions end now, for every user of it, and it can start no other.",
      () => revoke.run({ id }),
    );
  return (
    <Card flush title="Devices">
      <DataTable
        label="Devices"
        query={partOf(query, (data) => data.user?.profiles.nodes ?? [])}
        keyOf={({ device }) => device.id}
        columns={[
          {
            title: "Name",
            cell: ({ device }) => (device.name ? <Name>{device.name}</Name> : <Absent />),
          },
          { title: "Id", cell: ({ device }) => <Name>{device.id}</Name> },
          {
            title: "Standing",
            cell({ device, openDoubt }) {
              if (device.revokedAt) return <Badge color="gray">Revoked</Badge>;
              return openDoubt ? <StateBadge state={openDoubt} /> : "No open doubt";
            },
          },
          { title: "First used", cell: ({ createdAt }) => <Ago at={createdAt} /> },
          {
            title: "Actions",
            actions: true,
            cell: ({ device: { id, revokedAt } }) =>
              isAdmin &&
              !revokedAt && (
                <>
                  <RowButton onClick={() => askToReset(id)}>Start over</RowButton>
                  <RowButton onClick={() => askToRevoke(id)}>Revoke</RowButton>
                </>
              ),
          },
        ]}
        empty={{
          title: "No devices",
          description: "One appears with the user's first session on it.",
        }}
      />
    </Card>
  );
}
