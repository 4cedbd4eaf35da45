import { Button, Group, Paper, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { useEffect } from "react";
import { showFailure, useAction, useApi, useSubmit } from "@/api/hooks";
import {
  EndEnrollmentDocument,
  TrialDocument,
  type TrialQuery,
  UnlockSessionDocument,
} from "@/api/operations";
import { RiskChart } from "@/session/risk-chart";
import { amountOf } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { sessionPath, TextLink } from "@/ui/values";
import { PhoneLink } from "./phone-link";
import { StateLight } from "./state-light";
import type { Trial } from "./trial";
import { TypingBox } from "./typing-box";

type Session = NonNullable<TrialQuery["session"]>;

export function RunningTrial({ trial }: { trial: Trial }) {
  const query = useApi(TrialDocument, { sessionId: trial.sessionId }, { everyMs: 1_000 });
  return (
    <Loaded query={query} height={320}>
      {({ session }) => {
        if (!session || session.endedAt) {
          return (
            <Paper>
              <Empty
                title="This trial has ended"
                description="Finish it above, and you can start another."
              />
            </Paper>
          );
        }
        const enrolled = Boolean(session.profile.enrollment?.endedAt);
        const progress = enrolled ? (
          <Verdict trial={trial} session={session} />
        ) : (
          <Enrolling trial={trial} session={session} />
        );
        return (
          <>
            {trial.on === "keyboard" ? (
              <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
                <TypingBox trial={trial} />
                {progress}
              </SimpleGrid>
            ) : (
              <>
                {progress}
                <PhoneLink sessionId={trial.sessionId} />
              </>
            )}
            {enrolled && <RiskChart sessionId={trial.sessionId} live />}
          </>
        );
      }}
    </Loaded>
  );
}

function Enrolling({
  trial: { id, on },
  session: { profile },
}: {
  trial: Trial;
  session: Session;
}) {
  const signal = on === "keyboard" ? "KEYS" : "MOTION";
  const { mutate: end } = useSubmit(EndEnrollmentDocument);
  const ready = profile.activeModels.some((model) => model.signal === signal);
  useEffect(() => {
    if (ready) end({ id }, { onError: showFailure });
  }, [ready, end, id]);
  const slots = profile.enrollment?.progress.filter((slot) => slot.signal === signal) ?? [];
  const [best] = slots.toSorted((a, b) => b.collected - a.collected);
  const share = best ? Math.min(1, best.collected / best.needed) : 0;
  return (
    <Card title="Enrolling you" description="Only you should type or hold the phone for now.">
      <Stack>
        <Progress value={100 * share} size="lg" aria-label="Enrollment" transitionDuration={500} />
        <Text role="status">
          {!best && "Waiting for your first samples."}
          {best &&
            (share < 1
              ? `${Math.floor(best.collected)} of ${amountOf(signal, best.needed)}`
              : "Training your model.")}
        </Text>
        {!ready && profile.activeModels.length > 0 && (
          <Button
            variant="default"
            w="fit-content"
            onClick={() => end({ id }, { onError: showFailure })}
          >
            Go on with touch alone
          </Button>
        )}
      </Stack>
    </Card>
  );
}

function Verdict({ trial: { sessionId, on }, session }: { trial: Trial; session: Session }) {
  const unlock = useAction(UnlockSessionDocument);
  const { decidedState: state, reasons } = session;
  const advice =
    on === "keyboard"
      ? "Type it a few more times. Then let a friend type it."
      : "Keep walking. Then hand the phone to a friend.";
  return (
    <Card
      title="Is it still you?"
      description={advice}
      actions={<TextLink href={sessionPath(sessionId)}>Open the session</TextLink>}
    >
      <StateLight state={state}>{reasons[0]}</StateLight>
      {(state === "CHALLENGE" || state === "LOCK") && (
        <Group mt="md">
          <Button
            variant="default"
            loading={unlock.isPending}
            onClick={() => unlock.run({ id: sessionId })}
          >
            Unlock, and try again
          </Button>
        </Group>
      )}
    </Card>
  );
}
