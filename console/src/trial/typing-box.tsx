import { Code, Text, TextInput } from "@mantine/core";
import { useStillme } from "@stillme/sdk/react";
import { type FormEvent, useState } from "react";
import { request } from "@/api/client";
import { showFailure } from "@/api/hooks";
import { RenewTokenDocument } from "@/api/operations";
import { useTenantId } from "@/shell/tenant-context";
import { Card } from "@/ui/layout";
import type { Trial } from "./trial";

const PHRASE = "it is still me today";

export function TypingBox({ trial: { token, sessionId } }: { trial: Trial }) {
  const tenantId = useTenantId();
  const [problem, setProblem] = useState<string>();
  const { client, signals } = useStillme({
    url: location.origin,
    token,
    renewToken: async () =>
      (await request(tenantId, RenewTokenDocument, { sessionId })).renewSessionToken.token,
    onError: showFailure,
  });
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget).get("phrase");
    setProblem(typed === PHRASE ? undefined : "That was not quite the phrase.");
    event.currentTarget.reset();
    void client?.flush();
  };
  const notTyped = signals?.keys === "pasted" || signals?.keys === "autofilled";
  return (
    <Card
      title="Type the phrase, and press Enter"
      description="At your usual pace. After a slip, start it again."
    >
      <form onSubmit={submit}>
        <TextInput
          name="phrase"
          size="lg"
          label={<Code fz="lg">{PHRASE}</Code>}
          labelProps={{ mb: "sm" }}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          autoFocus
          data-stillme-fixed
        />
      </form>
      <Text role="status" c="dimmed" mt="xs" mih="1.5em">
        {notTyped ? "Pasted text has no rhythm, so it does not count." : problem}
      </Text>
    </Card>
  );
}
