"use client";

import { Badge, SimpleGrid, Text } from "@mantine/core";
import { useSubmit } from "@/api/hooks";
import {
  AddSecondFactorDocument,
  ChangePasswordDocument,
  ConfirmSecondFactorDocument,
  RemoveSecondFactorDocument,
} from "@/api/operations";
import { CodeField, NewPasswordField, PasswordField } from "@/entry/fields";
import { useWorkplace } from "@/shell/tenant-context";
import { Form } from "@/ui/form";
import { Card, Page } from "@/ui/layout";
import { Scannable } from "@/ui/scannable";
import { Snippet } from "@/ui/snippet";

export function AccountPage() {
  const { email, hasSecondFactor } = useWorkplace().account;
  const change = useSubmit(ChangePasswordDocument, "Your password is changed.");
  return (
    <Page title="Your account" description={email}>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Card title="Password" description="Changing it signs you out everywhere else.">
          <Form
            key={String(change.isSuccess)}
            submit="Change password"
            status={change}
            onSubmit={({ text }) =>
              change.mutate({
                password: text("password"),
                newPassword: text("newPassword"),
                code: text("code"),
              })
            }
          >
            <PasswordField label="Current password" />
            <NewPasswordField name="newPassword" label="New password" />
            {hasSecondFactor && <CodeField />}
          </Form>
        </Card>
        <Card
          title="Second factor"
          description="A code from an authenticator app, at each sign-in."
          actions={
            <Badge color={hasSecondFactor ? "green" : "gray"}>
              {hasSecondFactor ? "On" : "Off"}
            </Badge>
          }
        >
          {hasSecondFactor ? <SwitchOff /> : <SwitchOn />}
        </Card>
      </SimpleGrid>
    </Page>
  );
}

function SwitchOn() {
  const add = useSubmit(AddSecondFactorDocument);
  const confirm = useSubmit(ConfirmSecondFactorDocument, "Signing in now takes a code.");
  if (!add.data) {
    return (
      <Form
        submit="Set it up"
        status={add}
        onSubmit={({ text }) => add.mutate({ password: text("password") })}
      >
        <PasswordField label="Your password" />
      </Form>
    );
  }
  const { uri, secret } = add.data.addSecondFactor;
  return (
    <Form
      submit="Switch it on"
      status={confirm}
      onSubmit={({ text }) => confirm.mutate({ code: text("code") })}
    >
      <Text>Scan this with your authenticator app, or type the secret in.</Text>
      <Scannable value={uri} label="QR code for an authenticator app" />
      <Snippet label="the secret">{secret}</Snippet>
      <CodeField autoFocus />
    </Form>
  );
}

function SwitchOff() {
  const remove = useSubmit(RemoveSecondFactorDocument, "The second factor is off.");
  return (
    <Form
      submit="Switch it off"
      status={remove}
      onSubmit={({ text }) => remove.mutate({ password: text("password"), code: text("code") })}
    >
      <PasswordField label="Your password" />
      <CodeField />
    </Form>
  );
}
