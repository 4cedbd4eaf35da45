import { Button, Code, Stack, Text, Timeline, VisuallyHidden } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { showFailure, useApi, useSubmit } from "@/api/hooks";
import { CreateSecretKeyDocument, SetupProgressDocument } from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { Card } from "@/ui/layout";
import { Snippet } from "@/ui/snippet";
import { TextLink } from "@/ui/values";
import { snippetsFor } from "./snippets";

const KEY = { name: "from the checklist", scopes: ["SESSIONS" as const] };

/** Takes its ticks from the server, and goes once a session has been scored. */
export function Checklist() {
  const { isAdmin } = useWorkplace();
  const done = useApi(SetupProgressDocument, {}, { everyMs: 3_000 }).data?.setupProgress;
  const createKey = useSubmit(CreateSecretKeyDocument);
  if (!done || done.sessionScored) return null;

  const secret = createKey.data?.createSecretKey.secret;
  const snippets = snippetsFor(location.origin, secret);
  const steps: { title: string; isDone: boolean; help: ReactNode }[] = [
    {
      title: "Create a key for your backend",
      isDone: done.sessionStarted || secret !== undefined,
      help: isAdmin ? (
        <Button
          size="xs"
          w="fit-content"
          loading={createKey.isPending}
          onClick={() => createKey.mutate(KEY, { onError: showFailure })}
        >
          Create a key
        </Button>
      ) : (
        <Text>Ask an admin for one.</Text>
      ),
    },
    {
      title: "Start a session after your own login",
      isDone: done.sessionStarted,
      help: (
        <>
          {secret && <Text>Your key is in this command. Keep it now: it is not shown again.</Text>}
          <Snippet label="start a session">{snippets.startSession}</Snippet>
        </>
      ),
    },
    {
      title: "Send samples from your page",
      isDone: done.samplesReceived,
      help: (
        <>
          <Text>
            Hand the session's token to your page, and add the page's origin to the{" "}
            <TextLink href="/settings">policy</TextLink>.
          </Text>
          <Snippet label="capture in a page">{snippets.capture}</Snippet>
        </>
      ),
    },
    {
      title: "Collect enough for a first model",
      isDone: done.modelTrained,
      help: (
        <Text>
          Any of these will do: a minute of motion, 25 like swipes, or one password 10 times.
        </Text>
      ),
    },
    {
      title: "See a session scored",
      isDone: false,
      help: (
        <Text>
          Start another session without <Code>enroll</Code>, and use the page again.
        </Text>
      ),
    },
  ];
  const next = steps.findIndex(({ isDone }) => !isDone);
  return (
    <Card
      title="Get to a first scored session"
      description="Five steps with your own app. Or skip the code, and enroll yourself here in a minute."
      actions={
        <Button component={Link} href="/try" variant="light">
          Try it yourself
        </Button>
      }
    >
      <Timeline active={next - 1} bulletSize={24} lineWidth={2} color="green">
        {steps.map(({ title, isDone, help }, step) => (
          <Timeline.Item
            key={title}
            bullet={
              isDone ? (
                <IconCheck size={14} />
              ) : (
                <Text size="xs" fw={600} span>
                  {step + 1}
                </Text>
              )
            }
            title={
              <Text fw={600} c={isDone ? "dimmed" : undefined}>
                {title}
                {isDone && <VisuallyHidden>: done</VisuallyHidden>}
              </Text>
            }
          >
            {!isDone && <Stack gap="xs">{help}</Stack>}
          </Timeline.Item>
        ))}
      </Timeline>
    </Card>
  );
}
