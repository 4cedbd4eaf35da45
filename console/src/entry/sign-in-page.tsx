"use client";

import { Code, Text } from "@mantine/core";
import { hasCode } from "@/api/client";
import { useApi, useSubmit } from "@/api/hooks";
import { NeedsSetupDocument, SignInDocument } from "@/api/operations";
import { Form } from "@/ui/form";
import { EntryCard } from "./entry-card";
import { CodeField, EmailField, PasswordField } from "./fields";
import { enterConsole } from "./navigation";
import { useCodePrompt } from "./use-code-prompt";

export function SignInPage() {
  const needsSetup = useApi(NeedsSetupDocument, {}).data?.needsSetup;
  const signIn = useSubmit(SignInDocument);
  const { status, asksForCode } = useCodePrompt(signIn);
  return (
    <EntryCard
      title="Sign in"
      description={
        needsSetup &&
        "This server has no operator yet. To become it, open the one-time link that the server printed when it started."
      }
    >
      <Form
        submit="Sign in"
        wide
        status={status}
        onSubmit={({ text }) =>
          signIn.mutate(
            { email: text("email"), password: text("password"), code: text("code") },
            { onSuccess: enterConsole },
          )
        }
      >
        <EmailField />
        <PasswordField />
        {asksForCode && <CodeField autoFocus />}
      </Form>
      {hasCode(signIn.error, "PASSWORD_WRONG", "CODE_WRONG", "TOO_MANY_ATTEMPTS") && (
        <Text c="dimmed" size="xs">
          Lost your password or your phone? The operator can run <Code>stillme reset-password</Code>{" "}
          and send you a link.
        </Text>
      )}
    </EntryCard>
  );
}
