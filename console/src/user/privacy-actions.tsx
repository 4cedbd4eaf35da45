import { Button } from "@mantine/core";
import { useRouter } from "next/navigation";
import { request } from "@/api/client";
import { useAction } from "@/api/hooks";
import { EraseUserDocument, ExportUserDocument } from "@/api/operations";
import { useTenantId } from "@/shell/tenant-context";
import { confirm } from "@/ui/dialogs";
import { DownloadButton, readAll } from "@/ui/export-button";

export function PrivacyActions({ user }: { user: string }) {
  const tenantId = useTenantId();
  const router = useRouter();
  const erase = useAction(EraseUserDocument, "The user is erased.");
  const exportLines = async () => {
    const records = await readAll(
      async (after) => (await request(tenantId, ExportUserDocument, { user, after })).exportUser,
    );
    return records.map(({ table, json }) => `{"table":${JSON.stringify(table)},"row":${json}}\n`);
  };
  const askToErase = () =>
    confirm(
      "Erase user",
      "This deletes all that is stored about them, and every model made from them. It cannot be undone.",
      async () => (await erase.run({ user })) && router.push("/users"),
    );
  return (
    <>
      <DownloadButton label="Export their data" fileName="user.jsonl" read={exportLines} />
      <Button color="red" variant="light" loading={erase.isPending} onClick={askToErase}>
        Erase
      </Button>
    </>
  );
}
