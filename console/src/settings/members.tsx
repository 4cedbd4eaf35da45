import { Button, NativeSelect, Radio, Stack, TextInput } from "@mantine/core";
import { IconMail } from "@tabler/icons-react";
import { partOf, useAction, useApi, useSubmit } from "@/api/hooks";
import {
  ChangeRoleDocument,
  InviteMemberDocument,
  MembersDocument,
  RemoveMemberDocument,
  RevokeInvitationDocument,
  type Role,
} from "@/api/operations";
import { Absent } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { confirm, openDialog, revealOnce } from "@/ui/dialogs";
import { Form } from "@/ui/form";
import { words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Ago, Name } from "@/ui/values";

const ROLES: Record<Role, string> = {
  ANALYST: "Reads everything but the keys, members, webhooks and audit log, and reviews sessions.",
  ADMIN: "Does everything in this tenant.",
};

export function Members() {
  const query = useApi(MembersDocument, {});
  const changeRole = useAction(ChangeRoleDocument, "The role is changed.");
  const remove = useAction(RemoveMemberDocument, "The member is removed.");
  const revoke = useAction(RevokeInvitationDocument, "The link no longer works.");
  const askToChange = (email: string, role: Role) =>
    confirm(
      "Change role",
      `${email} becomes an ${role.toLowerCase()}.`,
      () => changeRole.run({ email, role }),
      "indigo",
    );
  const askToRemove = (email: string) =>
    confirm("Remove member", `${email} loses access to this tenant at once.`, () =>
      remove.run({ email }),
    );
  return (
    <>
      <Card
        flush
        title="Members"
        actions={<Button onClick={() => openDialog("Invite a member", <Invite />)}>Invite</Button>}
      >
        <DataTable
          label="Members"
          query={partOf(query, ({ members }) => members)}
          keyOf={({ id }) => id}
          columns={[
            { title: "Email", cell: ({ email }) => <Name>{email}</Name> },
            {
              title: "Role",
              cell: ({ email, role, isOperator }) =>
                isOperator ? (
                  "Operator"
                ) : (
                  <NativeSelect
                    aria-label={`Role of ${email}`}
                    size="xs"
                    w={110}
                    data={Object.keys(ROLES).map((value) => ({ value, label: words(value) }))}
                    value={role}
                    onChange={({ currentTarget }) =>
                      askToChange(email, currentTarget.value as Role)
                    }
                  />
                ),
            },
            {
              title: "Second factor",
              cell: ({ hasSecondFactor }) => (hasSecondFactor ? "On" : <Absent>Off</Absent>),
            },
            {
              title: "Actions",
              actions: true,
              cell: ({ email, isOperator }) =>
                !isOperator && <RowButton onClick={() => askToRemove(email)}>Remove</RowButton>,
            },
          ]}
          empty={{ title: "No members", description: "Invite the people who review sessions." }}
        />
      </Card>
      <Card flush title="Invitations">
        <DataTable
          label="Invitations"
          query={partOf(query, ({ invitations }) => invitations)}
          keyOf={({ id }) => id}
          columns={[
            { title: "Email", cell: ({ email }) => <Name>{email}</Name> },
            { title: "Role", cell: ({ role }) => words(role) },
            { title: "Expires", cell: ({ expiresAt }) => <Ago at={expiresAt} /> },
            {
              title: "Actions",
              actions: true,
              cell: ({ email }) => (
                <RowButton onClick={() => revoke.run({ email })}>Revoke</RowButton>
              ),
            },
          ]}
          empty={{
            icon: IconMail,
            title: "None is open",
            description: "An invitation is a link that you send yourself.",
          }}
        />
      </Card>
    </>
  );
}

function Invite() {
  const invite = useSubmit(InviteMemberDocument);
  const reveal = (path: string) =>
    revealOnce(
      "The invitation's link",
      location.origin + path,
      "Send it to them yourself. It works once, for a week.",
    );
  return (
    <Form
      submit="Create link"
      status={invite}
      onSubmit={({ text }) =>
        invite.mutate(
          { email: text("email"), role: text("role") as Role },
          { onSuccess: (data) => reveal(data.inviteMember) },
        )
      }
    >
      <TextInput name="email" type="email" label="Email" required data-autofocus />
      <Radio.Group name="role" label="Role" defaultValue="ANALYST">
        <Stack gap="xs" mt="xs">
          {Object.entries(ROLES).map(([role, description]) => (
            <Radio key={role} value={role} label={words(role)} description={description} />
          ))}
        </Stack>
      </Radio.Group>
    </Form>
  );
}
