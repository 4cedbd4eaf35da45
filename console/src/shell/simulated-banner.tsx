import { Button, Group, Text } from "@mantine/core";
import { IconFlask } from "@tabler/icons-react";
import { useRouter } from "next/navigation";
import { useAction, useApi } from "@/api/hooks";
import { StageTakeoverDocument, TenantStatusDocument } from "@/api/operations";
import { sessionPath } from "@/ui/values";

export function SimulatedBanner() {
  const router = useRouter();
  const running = useApi(TenantStatusDocument, {}).data?.tenant.demoRunning;
  const takeover = useAction(StageTakeoverDocument, "Someone else is about to pick this phone up.");
  const stage = async () => {
    const staged = await takeover.run({});
    if (staged) router.push(sessionPath(staged.stageTakeover));
  };
  return (
    <Group
      role="note"
      maw={1240}
      mih={46}
      mx="auto"
      mb="lg"
      py="xs"
      px="md"
      gap="xs"
      bdrs="md"
      bg="var(--mantine-color-violet-light)"
      c="var(--mantine-color-violet-light-color)"
    >
      <IconFlask size={18} />
      <Text flex="1 1 14rem">
        <b>Simulated people.</b> The API and the models are real, but these figures say nothing
        about accuracy.
      </Text>
      {running && (
        <Button size="xs" color="violet" loading={takeover.isPending} onClick={stage}>
          Stage a takeover
        </Button>
      )}
    </Group>
  );
}
