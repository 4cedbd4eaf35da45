"use client";

import { Button } from "@mantine/core";
import Link from "next/link";
import { useEffect } from "react";
import { useSubmit } from "@/api/hooks";
import { EnterDemoDocument, ResetPasswordDocument, SetUpOperatorDocument } from "@/api/operations";
import { Form } from "@/ui/form";
import { EntryCard } from "./entry-card";
import { EmailField, NewPasswordField } from "./fields";
import { enterConsole, linkToken } from "./navigation";

const THEN_ENTER = { onSuccess: enterConsole };

export function SetupPage() {
  const setUp = useSubmit(SetUpOperatorDocument);
  return (
    <EntryCard
      title="Welcome to Stillme"
      description="Create the operator's account. The operator creates tenants, and is an admin of each."
    >
      <Form
        submit="Create account"
        wide
        status={setUp}
        onSubmit={({ text }) =>
          setUp.mutate(
            { token: linkToken(), email: text("email"), password: text("password") },
            THEN_ENTER,
          )
        }
      >
        <EmailField />
        <NewPasswordField />
      </Form>
    </EntryCard>
  );
}

export function ResetPage() {
  const reset = useSubmit(ResetPasswordDocument);
  return (
    <EntryCard
      title="Set a new password"
      description="This signs you out everywhere else, and switches your second factor off."
    >
      <Form
        submit="Set password"
        wide
        status={reset}
        onSubmit={({ text }) =>
          reset.mutate({ token: linkToken(), password: text("password") }, THEN_ENTER)
        }
      >
        <NewPasswordField />
      </Form>
    </EntryCard>
  );
}

export function EnterDemoPage() {
  const { mutate, error } = useSubmit(EnterDemoDocument);
  useEffect(() => mutate({ token: linkToken() }, THEN_ENTER), [mutate]);
  if (!error) return <EntryCard title="Opening the demo" description="One moment." />;
  return (
    <EntryCard
      title="The demo did not open"
      description={`${error.message} The terminal also shows an address and a password.`}
    >
      <Button component={Link} href="/">
        Go to the console
      </Button>
    </EntryCard>
  );
}
