import { Alert, Group, List, NativeSelect, Stack, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { showFailure, useApi, useSubmit } from "@/api/hooks";
import { LanOriginsDocument, RenewTokenDocument } from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { Card } from "@/ui/layout";
import { Scannable } from "@/ui/scannable";
import { Snippet } from "@/ui/snippet";

/** Where a phone can reach this server over HTTPS. Undefined while that is not known. */
export function usePhoneOrigins(): string[] | undefined {
  const { data, error } = useApi(LanOriginsDocument, {});
  if (!data && !error) return undefined;
  return [
    ...(data?.lanOrigins ?? []),
    ...(location.protocol === "https:" ? [location.origin] : []),
  ];
}

export function PhoneSetup() {
  const command = useWorkplace().tenant.simulated ? "npm run demo" : "npm start";
  return (
    <Stack gap="xs" w="100%">
      <Text>
        Phones give motion only over HTTPS. Start the server with this option, and come back:
      </Text>
      <Snippet label="the command">{`${command} -- --lan`}</Snippet>
    </Stack>
  );
}

export function PhoneLink({ sessionId }: { sessionId: string }) {
  // A fresh token each time that the code is shown, since the phone cannot renew its own.
  const { mutate: renew, data } = useSubmit(RenewTokenDocument);
  useEffect(() => renew({ sessionId }, { onError: showFailure }), [renew, sessionId]);
  const origins = usePhoneOrigins() ?? [];
  const [chosen, setChosen] = useState<string>();
  const origin = chosen ?? origins[0];
  if (!origin || !data) return null;
  const link = `${origin}/phone#${data.renewSessionToken.token}`;
  return (
    <Card
      title="Scan this with your phone"
      description="A scan lasts up to 15 minutes. After that, reload this page and scan again."
    >
      <Group align="flex-start" gap="xl">
        <Scannable value={link} label="QR code of the phone's page" />
        <Stack flex="1 1 16rem">
          <List type="ordered" size="sm" spacing="xs">
            <List.Item>Put the phone on the same network as this server.</List.Item>
            <List.Item>
              Scan the code, or open <a href={link}>its link</a> there, and allow motion.
            </List.Item>
            <List.Item>Walk around with the phone in your hand, and scroll now and then.</List.Item>
          </List>
          {origin !== location.origin && (
            <Alert color="blue" title="The phone will warn of the certificate">
              No authority signs for an address on a local network, so the server signed its own.
              Check that the address is {origin}. In Safari, tap Show Details and then visit this
              website. In Chrome, tap Advanced and then Proceed.
            </Alert>
          )}
          {origins.length > 1 && (
            <NativeSelect
              label="If it does not load, try another address"
              data={origins}
              value={origin}
              onChange={({ currentTarget }) => setChosen(currentTarget.value)}
            />
          )}
        </Stack>
      </Group>
    </Card>
  );
}
