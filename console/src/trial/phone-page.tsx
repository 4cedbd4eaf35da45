"use client";

import { Alert, Box, Button, Paper, Skeleton, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle, useHash } from "@mantine/hooks";
import { useStillme } from "@stillme/sdk/react";
import { useState } from "react";
import type { SessionState } from "@/api/operations";
import { EntryCard } from "@/entry/entry-card";
import { StateLight } from "./state-light";

const ADVICE: Record<SessionState, string> = {
  LEARNING: "Walk around with the phone in your hand, and scroll now and then.",
  UNKNOWN: "Keep walking and scrolling.",
  ALLOW: "Now hand the phone to a friend.",
  CHALLENGE: "An app would ask for your password now.",
  LOCK: "Unlock it in the console to go again.",
};

const NO_MOTION: Record<string, string> = {
  "insecure-context": "This page is not on HTTPS, so the phone gives it no motion.",
  "permission-denied": "Motion was not allowed. Close this tab and scan the code again.",
  "no-sensor": "This device gives no motion. Scrolling still counts.",
  "too-slow": "This device gives motion too slowly. Scrolling still counts.",
};

const SCROLL_STOPS = Array.from({ length: 60 }, (_, stop) => stop + 1);

/** The phone's side of "Try it". It has the trial's session token, and nothing of the console. */
export function PhonePage() {
  const token = useHash({ getInitialValueInEffect: false })[0].slice(1);
  const [over, setOver] = useState(false);
  const { status, signals, client } = useStillme({
    url: location.origin,
    token,
    onSignals: ({ motion }) => setOver(motion === "stopped"),
  });
  useDocumentTitle("Try it · Stillme");
  if (!token || over)
    return (
      <EntryCard
        title="This trial is not running"
        description="A scan lasts 15 minutes. Open Try it in the console, and scan its code."
      />
    );
  const noMotion = signals && NO_MOTION[signals.motion];
  return (
    <Stack component="main" maw={480} mx="auto" px="md" pb="md">
      <Stack
        pos="sticky"
        top={0}
        py="md"
        gap="xs"
        bg="var(--page-background)"
        style={{ zIndex: 1 }}
      >
        <Title order={1} fz="lg">
          Try Stillme
        </Title>
        {status ? (
          <StateLight state={status.state}>{ADVICE[status.state]}</StateLight>
        ) : (
          <Skeleton h={100} role="status" aria-label="Connecting" />
        )}
        {signals?.motion === "permission-needed" && (
          <Button size="lg" onClick={() => client?.askForMotion()}>
            Allow motion
          </Button>
        )}
        {noMotion && <Alert color="yellow">{noMotion}</Alert>}
      </Stack>
      {SCROLL_STOPS.map((stop) => (
        <Paper key={stop} p="lg">
          <Text c="dimmed">Something to scroll, {stop}</Text>
          <Box h={48} mt="xs" bdrs="sm" bg="var(--page-background)" />
        </Paper>
      ))}
    </Stack>
  );
}
