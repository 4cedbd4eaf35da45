import { Button, Checkbox, Code, Stack, TextInput } from "@mantine/core";
import { IconKey } from "@tabler/icons-react";
import { useAction, usePages, useSubmit } from "@/api/hooks";
import {
  CreateSecretKeyDocument,
  RevokeSecretKeyDocument,
  type Scope,
  SecretKeysDocument,
} from "@/api/operations";
import { Absent } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { confirm, openDialog, revealOnce } from "@/ui/dialogs";
import { Form } from "@/ui/form";
import { words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Ago, Name } from "@/ui/values";

const SCOPES: Record<Scope, string> = {
  SESSIONS: "What an app's backend does: start, read, assess and end sessions.",
  READ: "List and read users, sessions, models and events.",
  REVIEW: "Lock and unlock sessions, and mark them as fraud or as the owner's.",
  ADMIN: "Everything, with the policy, keys, members and erasure.",
};

export function Keys() {
  const query = usePages(SecretKeysDocument, {}, (data) => data.secretKeys);
  const revoke = useAction(RevokeSecretKeyDocument, "The key is revoked.");
  const askToRevoke = (id: string) =>
    confirm("Revoke key", "Whatever uses it stops working at once.", () => revoke.run({ id }));
  return (
    <Card
      flush
      title="Secret keys"
      description="For your backend, never for an app or a page. Only a hash of each is kept."
      actions={<Button onClick={() => openDialog("New key", <NewKey />)}>New key</Button>}
    >
      <DataTable
        label="Secret keys"
        query={query}
        keyOf={({ id }) => id}
        columns={[
          { title: "Name", cell: ({ name }) => <Name>{name}</Name> },
          { title: "Key", cell: ({ hint }) => <Code>{hint}</Code> },
          { title: "Scopes", cell: ({ scopes }) => scopes.map(words).join(", ") },
          { title: "Created", cell: ({ createdAt }) => <Ago at={createdAt} /> },
          {
            title: "Actions",
            actions: true,
            cell: ({ id, revokedAt }) =>
              revokedAt ? (
                <Absent>Revoked</Absent>
              ) : (
                <RowButton onClick={() => askToRevoke(id)}>Revoke</RowButton>
              ),
          },
        ]}
        empty={{
          icon: IconKey,
          title: "No keys",
          description: "Your backend needs one to start sessions.",
        }}
      />
    </Card>
  );
}

function NewKey() {
  const create = useSubmit(CreateSecretKeyDocument);
  return (
    <Form
      submit="Create key"
      status={create}
      onSubmit={({ text, all }) =>
        create.mutate(
          { name: text("name").trim(), scopes: all<Scope>("scopes") },
          {
            onSuccess: (data) =>
              revealOnce(
                "Your new key",
                data.createSecretKey.secret,
                "Put it in your backend's secrets now.",
              ),
          },
        )
      }
    >
      <TextInput name="name" label="What it is for" required data-autofocus />
      <Checkbox.Group label="Scopes" defaultValue={["SESSIONS"]}>
        <Stack gap="xs" mt="xs">
          {Object.entries(SCOPES).map(([scope, description]) => (
            <Checkbox
              key={scope}
              name="scopes"
              value={scope}
              label={words(scope)}
              description={description}
            />
          ))}
        </Stack>
      </Checkbox.Group>
    </Form>
  );
}
