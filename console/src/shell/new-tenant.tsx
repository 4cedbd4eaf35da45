import { Button, TextInput } from "@mantine/core";
import { useAction, useSubmit } from "@/api/hooks";
import { CreateTenantDocument, SignOutDocument } from "@/api/operations";
import { EntryCard } from "@/entry/entry-card";
import { Form } from "@/ui/form";
import type { Account } from "./tenant-context";

export function NewTenantForm({ onCreated }: { onCreated?(tenantId: string): void }) {
  const create = useSubmit(CreateTenantDocument);
  return (
    <Form
      submit="Create tenant"
      wide
      status={create}
      onSubmit={({ text }) =>
        create.mutate(
          { name: text("name").trim() },
          { onSuccess: ({ createTenant }) => onCreated?.(createTenant.tenantId) },
        )
      }
    >
      <TextInput name="name" label="App or company" required data-autofocus />
    </Form>
  );
}

export function NoTenant({ account }: { account: Account }) {
  const signOut = useAction(SignOutDocument);
  return account.isOperator ? (
    <EntryCard
      title="Create your first tenant"
      description="A tenant is one app or company. No user, model or event crosses tenants."
    >
      <NewTenantForm />
    </EntryCard>
  ) : (
    <EntryCard title="You are in no tenant" description="Ask a tenant's admin for an invitation.">
      <Button variant="default" onClick={() => signOut.run({})}>
        Sign out
      </Button>
    </EntryCard>
  );
}
