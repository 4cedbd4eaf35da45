"use client";

import { TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { request } from "@/api/client";
import { useSubmit } from "@/api/hooks";
import { AcceptInvitationDocument, InvitationDocument } from "@/api/operations";
import { rememberTenant } from "@/shell/tenant-context";
import { Form } from "@/ui/form";
import { Loaded } from "@/ui/states";
import { EntryCard } from "./entry-card";
import { CodeField, NewPasswordField, PasswordField } from "./fields";
import { enterConsole, linkToken } from "./navigation";
import { useCodePrompt } from "./use-code-prompt";

export function InvitationPage() {
  const token = linkToken();
  const query = useQuery({
    queryKey: [null, "invitation", token],
    queryFn: () => request(null, InvitationDocument, { token }),
    // Accepting uses the link up, so it is never read again.
    staleTime: "static",
  });
  const accept = useSubmit(AcceptInvitationDocument);
  const { status, asksForCode } = useCodePrompt(accept);
  const offer = query.data?.invitation;
  return (
    <EntryCard
      title={offer ? `Join ${offer.tenantName}` : "Invitation"}
      description={offer && `You are invited as an ${offer.role.toLowerCase()}.`}
    >
      <Loaded query={query}>
        {({ invitation: { email, hasAccount, tenantId } }) => (
          <Form
            submit="Join"
            wide
            status={status}
            onSubmit={({ text }) => {
              rememberTenant(tenantId);
              const proof = { password: text("password"), code: text("code") };
              accept.mutate({ token, ...proof }, { onSuccess: enterConsole });
            }}
          >
            <TextInput label="Email" value={email} autoComplete="username" readOnly />
            {hasAccount ? <PasswordField label="Your password" /> : <NewPasswordField />}
            {asksForCode && <CodeField autoFocus />}
          </Form>
        )}
      </Loaded>
    </EntryCard>
  );
}
