"use client";

import { Button, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { IconDeviceMobile, IconKeyboard } from "@tabler/icons-react";
import { hasCode } from "@/api/client";
import { showFailure, useAction, useSubmit } from "@/api/hooks";
import { EraseUserDocument, StartTrialDocument } from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { Card, Page } from "@/ui/layout";
import { AdminsOnly } from "@/ui/states";
import { PhoneSetup, usePhoneOrigins } from "./phone-link";
import { RunningTrial } from "./running-trial";
import type { Trial } from "./trial";

export function TrialPage() {
  const { tenant, isAdmin } = useWorkplace();
  const [trial, setTrial] = useLocalStorage<Trial | null>({
    key: `stillme.console.trial.${tenant.id}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const erase = useSubmit(EraseUserDocument, "Your samples and models are deleted.");
  const finish = ({ id }: Trial) =>
    erase.mutate(
      { user: id },
      {
        onSuccess: () => setTrial(null),
        onError: (error) =>
          hasCode(error, "USER_NOT_FOUND") ? setTrial(null) : showFailure(error),
      },
    );
  return (
    <Page
      title="Try it"
      description="Enroll yourself in about a minute. Then hand over to a friend, and watch."
      actions={
        trial && (
          <Button variant="default" loading={erase.isPending} onClick={() => finish(trial)}>
            Finish and delete my data
          </Button>
        )
      }
    >
      {!isAdmin && (
        <Paper>
          <AdminsOnly />
        </Paper>
      )}
      {isAdmin &&
        (trial ? <RunningTrial key={trial.id} trial={trial} /> : <Choice onStart={setTrial} />)}
    </Page>
  );
}

function Choice({ onStart }: { onStart(trial: Trial): void }) {
  const origins = usePhoneOrigins();
  const starting = useAction(StartTrialDocument);
  const start = async (on: Trial["on"]) => {
    const grant = (await starting.run({ name: `Try it, on a ${on}` }))?.startTrial;
    if (grant)
      onStart({ id: grant.session.user.id, on, token: grant.token, sessionId: grant.session.id });
  };
  return (
    <>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Card title="On this keyboard" actions={<IconKeyboard stroke={1.5} />}>
          <Stack align="flex-start">
            <Text>
              Type one short phrase ten times. Stillme learns its rhythm, and never sees the
              letters.
            </Text>
            <Button disabled={starting.isPending} onClick={() => start("keyboard")}>
              Start typing
            </Button>
          </Stack>
        </Card>
        <Card title="On your phone" actions={<IconDeviceMobile stroke={1.5} />}>
          <Stack align="flex-start">
            <Text>
              Scan a code, then walk around for a minute and scroll. It needs no app. This is the
              stronger signal.
            </Text>
            {origins?.length === 0 ? (
              <PhoneSetup />
            ) : (
              <Button disabled={!origins || starting.isPending} onClick={() => start("phone")}>
                Show the QR code
              </Button>
            )}
          </Stack>
        </Card>
      </SimpleGrid>
      <Text c="dimmed">
        By starting, you agree that this server records how you move, touch and type while the trial
        runs, as a user of this tenant. One click deletes it all, and else it goes after a day.
      </Text>
    </>
  );
}
